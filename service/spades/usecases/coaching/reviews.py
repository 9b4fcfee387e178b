"""Reviews of finished hands: a player asks for one, and a worker makes it."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Literal, NamedTuple

from spades.rules.moves import Move
from spades.store.games import ALL_EVENTS
from spades.table import access
from spades.table.access import Caller
from spades.table.coaching.choices import chosen_by_hand
from spades.table.coaching.findings import Review, Subject
from spades.table.records.record import Record, record_of
from spades.table.refusals import NotFound
from spades.table.table import Table
from spades.usecases.changes.calls import Call
from spades.usecases.changes.tables import Tables
from spades.usecases.coaching.hints import Wait
from spades.usecases.games import lookup

Progress = Review | Literal["pending"]
# Reviews these moves of a seat, in a hand of the record.
Judge = Callable[[Record, Subject, Collection[Move]], Review]


class Asked(NamedTuple):
    progress: Progress
    replayed: bool


def ask(
    tables: Tables,
    game_id: str,
    call: Call,
    hand_number: int,
    charge_rate_limit: Callable[[], None],
    may_keep: Callable[[], bool],
) -> Asked:
    """Only a new review is charged for. A repeated request has its key stored only if `may_keep`."""
    table = lookup.snapshot(tables, game_id, call.caller).table
    request_id = _subject(table, call.caller, hand_number).number
    if (found := tables.store.reviews.answer_to(game_id, request_id)) is None:
        charge_rate_limit()
    replayed = tables.idempotency.once(call, lambda: None, may_keep=lambda: found is None or may_keep())
    if found is None:  # even in a repeat, since it may have been called off
        tables.store.reviews.ask(table, request_id)
    return Asked(found or "pending", replayed)


def read(
    tables: Tables, game_id: str, caller: Caller, hand_number: int, wait: Wait, seconds: int
) -> Progress:
    table = lookup.snapshot(tables, game_id, caller).table
    progress = partial(tables.store.reviews.answer_to, game_id, _subject(table, caller, hand_number).number)
    if (found := progress()) == "pending" and seconds:
        wait(table, lambda _: progress() != "pending", seconds)
        found = progress()
    if found is None:
        raise NotFound("review")
    return found


def answer_next(tables: Tables, game_id: str, queue: str, judge: Judge) -> bool:
    def work(request_id: int) -> Review | None:
        """None if the game, or the person who asked, has gone."""
        snapshot, _, log = tables.store.games.load(game_id, limit=ALL_EVENTS)
        number, seat, _ = subject = Subject.numbered(request_id)
        if snapshot is None or Subject.at(snapshot.table, number, seat) != subject:
            return None
        hands = list(tables.store.games.hands(game_id, number, number))
        chosen = chosen_by_hand(log, number, seat)
        return judge(record_of(snapshot.table, hands), subject, chosen) if hands else None

    return tables.store.reviews.answer_next(game_id, queue, work)


def _subject(table: Table, caller: Caller, hand_number: int) -> Subject:
    seat = access.seat_of(table, caller)
    access.may_review(table, caller)
    if not 1 <= hand_number <= table.hands_finished:
        raise NotFound("hand")
    return Subject.at(table, hand_number, seat)
