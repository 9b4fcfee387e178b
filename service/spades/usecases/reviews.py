"""Reviews of finished hands: a player asks for one, and a worker makes it."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from spades.monitoring.failures import report_failure
from spades.rules.moves import Move
from spades.store.errors import StoreUnavailable
from spades.store.games import ALL_EVENTS, Games
from spades.store.reviews import Reviews
from spades.table import access
from spades.table.access import Caller
from spades.table.choices import chosen_by_hand
from spades.table.coaching import Review, Subject
from spades.table.queues import REVIEWS, owned
from spades.table.record import Record, record_of
from spades.table.refusals import NotFound
from spades.table.table import Change, Table
from spades.usecases.calls import Call
from spades.usecases.reading import Reading
from spades.usecases.tables import Tables

Progress = Review | Literal["pending"]
# Reviews these moves of a seat, in a hand of the record.
Judge = Callable[[Record, Subject, Collection[Move]], Review]


class Asked(NamedTuple):
    progress: Progress
    replayed: bool


class Reviewing:
    def __init__(self, tables: Tables, reading: Reading, games: Games, reviews: Reviews) -> None:
        self._tables, self._reading, self._games, self._reviews = tables, reading, games, reviews

    def ask(
        self,
        game_id: str,
        call: Call,
        hand_number: int,
        pay: Callable[[], None],
        may_keep: Callable[[], bool],
    ) -> Asked:
        """`pay` may refuse a new review. Asking again is free, but its key is stored only if `may_keep`."""
        table = self._reading.snapshot(game_id, call.caller).table
        subject = _subject(table, call.caller, hand_number)
        if (found := self._reviews.find(game_id, subject)) is None:
            pay()
        # Asking twice does no harm, so the key needs only its receipt.
        replayed = False
        if call.key and (found is None or may_keep() or self._games.load(game_id, call.key).receipt):
            replayed = self._tables.change(game_id, lambda same, _: Change(same), call).replayed
        if found is None:
            self._reviews.ask(game_id, subject, owned(REVIEWS, table.owner))
        return Asked(found or "pending", replayed)

    def subject(self, game_id: str, caller: Caller, hand_number: int) -> Subject:
        return _subject(self._reading.snapshot(game_id, caller).table, caller, hand_number)

    def progress(self, game_id: str, subject: Subject) -> Progress:
        if (found := self._reviews.find(game_id, subject)) is None:
            raise NotFound("review")
        return found

    def make_next(self, game_id: str, queue: str, judge: Judge) -> bool:
        """Makes the review that has waited longest. False if the game had none."""
        if (subject := self._reviews.next_asked(game_id, queue)) is None:
            return False
        try:
            review = self._make(game_id, subject, judge)
        except StoreUnavailable:
            raise
        except Exception:
            # It is called off, or it would stand before the game's other reviews for good.
            report_failure(REVIEWS, game_id)
            review = None
        self._reviews.settle(game_id, subject, review)
        return True

    def _make(self, game_id: str, subject: Subject, judge: Judge) -> Review | None:
        """None if the game, or the person who asked, has gone."""
        snapshot, _, log = self._games.load(game_id, limit=ALL_EVENTS)
        number, seat, _ = subject
        if snapshot is None or Subject.at(snapshot.table, number, seat) != subject:
            return None
        if not (hands := list(self._games.hands(game_id, number, number))):
            return None
        return judge(record_of(snapshot.table, hands), subject, chosen_by_hand(log, number, seat))


def _subject(table: Table, caller: Caller, hand_number: int) -> Subject:
    seat = access.seat_of(table, caller)
    access.may_review(table)
    if not 1 <= hand_number <= table.hands_finished:
        raise NotFound("hand")
    return Subject.at(table, hand_number, seat)
