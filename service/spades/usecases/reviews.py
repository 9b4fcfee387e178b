"""Reviews of finished hands: a player asks for one, and a worker makes it."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from spades.rules.moves import Move
from spades.store.games import ALL_EVENTS, Games
from spades.store.reviews import Reviews
from spades.table import access
from spades.table.access import Caller
from spades.table.choices import chosen_by_hand
from spades.table.coaching import Review, Subject
from spades.table.record import Record, record_of
from spades.table.refusals import NotFound
from spades.table.table import Change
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

    def ask(self, game_id: str, call: Call, hand_number: int, pay: Callable[[], None]) -> Asked:
        """`pay` is called only for a review that is new, and may refuse it."""
        subject = self.subject(game_id, call.caller, hand_number)
        if (found := self._reviews.find(game_id, subject)) is None:
            pay()
        # Asking twice does no harm, so the key needs only its receipt.
        replayed = (
            bool(call.key) and self._tables.change(game_id, lambda same, _: Change(same), call).replayed
        )
        if found is None:
            self._reviews.ask(game_id, subject)
        return Asked(found or "pending", replayed)

    def subject(self, game_id: str, caller: Caller, hand_number: int) -> Subject:
        table = self._reading.snapshot(game_id, caller).table
        seat = access.seat_of(table, caller)
        access.may_review(table)
        if not 1 <= hand_number <= table.hands_finished:
            raise NotFound("hand")
        return Subject.at(table, hand_number, seat)

    def progress(self, game_id: str, subject: Subject) -> Progress:
        if (found := self._reviews.find(game_id, subject)) is None:
            raise NotFound("review")
        return found

    def make_next(self, game_id: str, judge: Judge) -> bool:
        """Makes the review that has waited longest. False if the game had none."""
        if subject := self._reviews.next_asked(game_id):
            self._reviews.settle(game_id, subject, self._make(game_id, subject, judge))
        return subject is not None

    def _make(self, game_id: str, subject: Subject, judge: Judge) -> Review | None:
        """None if the game, or the person who asked, has gone."""
        snapshot, _, log = self._games.load(game_id, limit=ALL_EVENTS)
        number, seat, _ = subject
        if snapshot is None or Subject.at(snapshot.table, number, seat) != subject:
            return None
        if not (hands := list(self._games.hands(game_id, number, number))):
            return None
        return judge(record_of(snapshot.table, hands), subject, chosen_by_hand(log, number, seat))
