"""Quick match: finding the table that takes a searcher, or opening one.

A search reads its pool, chooses a table, and commits. The commit fails, and the search starts again, if
the table has changed meanwhile, or if another search has:

- used the same idempotency key;
- seated the same `external_id`, or the same party;
- opened a table, while this one is opening one too.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import asdict, replace

from spades.rules.options import Rules
from spades.rules.variant import variant_of
from spades.store import ids
from spades.store.pools import Pointers, Pools
from spades.table import access
from spades.table.lobby import arranging, listings, matching
from spades.table.lobby.absences import Sightings, deal_if_due
from spades.table.lobby.matching import Searcher
from spades.table.refusals import NotFound, RateLimited, TableFull
from spades.table.seat import Open
from spades.table.setup import Setup
from spades.table.table import Change, Table
from spades.usecases.callers.credentials import new_nonce
from spades.usecases.changes.calls import Answer, Call
from spades.usecases.changes.tables import Tables, until_committed
from spades.usecases.seating.creating import new_table
from spades.usecases.seating.joining import Seated, seated

QUICK_MATCH_TURN_SECONDS = 60
# In a rush, this many searches may overtake one before it is told to try again.
_MOST_TRIES = 200
# A searcher whom this many tables reject may not open another, so no caller can make their searches costly.
MOST_REJECTIONS = 500


class QuickMatch(NamedTuple):
    searcher: Searcher
    setup: Setup


class _TableChanged(Exception):
    """The table is no longer as it was when the search chose it."""


def pool_of(wish: QuickMatch) -> str:
    """Those who search on the same terms are in one pool."""
    terms = _chosen(wish.setup) | {"rules": _chosen(wish.setup.rules)}
    return ids.digest("pool", terms, wish.searcher.bots_after_seconds)


def _chosen(options: Setup | Rules) -> dict[str, object]:
    """Those that are not at their defaults, so that adding an option renames no pool."""
    defaults = asdict(type(options)())
    return {name: value for name, value in asdict(options).items() if value != defaults[name]}


def search(
    tables: Tables, call: Call, owner: str, wish: QuickMatch, charge_rate_limit: Callable[[], None]
) -> Seated:
    """`charge_rate_limit` is called before a table is opened, and may refuse that."""
    (searcher, setup), key_name = wish, call.caller.key_name
    access.may_identify(call.caller, searcher.person.external_id, *searcher.avoid)
    setup = replace(setup, key_name=key_name, join="key_only" if key_name else "anyone")
    pool = pool_of(QuickMatch(searcher, setup))
    party = searcher.party and ids.digest("party", pool, searcher.party)
    searcher = searcher._replace(person=replace(searcher.person, nonce=new_nonce()), party=party)
    pools = tables.store.pools
    searching = _Search(tables, pools, call, owner, pool, searcher, setup, cache(charge_rate_limit))

    answer = tables.idempotency.replay_anywhere(call, pools.new_game_id(pool))
    answer = answer or until_committed(searching.try_once, _MOST_TRIES)
    table = answer.snapshot.table
    kept_seat = None if answer.grants else table.seat_of_person(searcher.person.external_id)
    return seated(answer, None if kept_seat is None else table.seats[kept_seat].nonce)


@dataclass
class _Search:
    tables: Tables
    pools: Pools
    call: Call
    owner: str
    pool: str
    searcher: Searcher
    setup: Setup
    charge_rate_limit: Callable[[], None]

    def try_once(self) -> Answer | None:
        with suppress(_TableChanged, NotFound):
            return self._find_seat()
        return None

    def _find_seat(self) -> Answer | None:
        searcher, party = self.searcher, self.searcher.party
        pointers = self.pools.pointers(self.pool, searcher.person.external_id, party)
        own_table, party_table = self.pools.table_at(pointers.person), self.pools.table_at(pointers.party)
        if party_table and not matching.seats_of_party(party_table, party):
            party_table = None

        # Someone who is waiting already keeps their seat, unless this search needs another table.
        if own_table and (own := matching.waiting_seat(own_table, searcher)) is not None:
            now = self.tables.now(own_table.id)
            if matching.must_move(own_table, own, party_table, searcher, now):
                self._leave(own_table.id, own_table.seats[own].nonce or "")
                return None
            return self._sit(party_table or own_table, pointers)
        if party_table:
            return self._sit(party_table, pointers)

        rejections = 0
        for table in self._listed():
            if matching.takes(table, searcher, self.tables.now(table.id)):
                return self._sit(table, pointers)
            rejections += 1
        if rejections >= MOST_REJECTIONS:
            raise RateLimited("rejected", limit=MOST_REJECTIONS, retry_after=10)
        return self._open(pointers)

    def _listed(self) -> Iterator[Table]:
        """The pool's tables that have room: games to drop in on, and then lobbies, the fullest first."""
        is_party = self.searcher.party is not None
        if self.setup.late_join and not is_party:
            yield from self.pools.tables(listings.games_in_play_of(self.pool))
        least_room = listings.sort_key_for_room(2 if is_party else 1)
        yield from self.pools.tables(listings.lobbies_of(self.pool), least_room)

    def _sit(self, table: Table, pointers: Pointers) -> Answer | None:
        may_be_away = table.game is None and arranging.may_be_away(table)
        seen = Sightings(self.tables.store.channels.last_connected(table.id) if may_be_away else {})
        decide = partial(self._seat_searcher, seen)
        return self.tables.try_change(table.id, decide, self.call, pointers=pointers.of_searcher)

    def _open(self, pointers: Pointers) -> Answer | None:
        game_id, setup = self.pools.new_game_id(self.pool), self.setup
        self.charge_rate_limit()

        def open_table(now: int) -> Change:
            table = new_table(game_id, setup, (Open(),) * variant_of(setup.rules).size, now)
            return arranging.open_table(replace(table, pool=self.pool, owner=self.owner), now)

        decide = partial(self._seat_searcher, Sightings({}))
        return self.tables.try_change(
            game_id, decide, self.call, open_table, [pointers.newest, *pointers.of_searcher]
        )

    def _leave(self, game_id: str, nonce: str) -> None:
        def decide(table: Table, _: int) -> Change:
            seat = table.seat_with(nonce) if table.status == "waiting" else None
            return Change(table) if seat is None else arranging.leave(table, seat)

        self.tables.change(game_id, decide)

    def _seat_searcher(self, seen: Sightings, table: Table, now: int) -> Change:
        searcher = self.searcher
        own = matching.waiting_seat(table, searcher)
        if own is not None and matching.can_stay(table, own, searcher, now):
            return matching.stay(table, own, searcher, now)
        if own is None and matching.takes(table, searcher, now):
            change = matching.seat(table.joined_by(self.owner), searcher, now)
            return change if change.table.open_seats else change.then(deal_if_due, seen, now)
        # A party's second sits with the first, or nowhere.
        party = matching.seats_of_party(table, searcher.party)
        if party and (own is None or not matching.must_move(table, own, table, searcher, now)):
            raise TableFull("party" if len(party) > 1 else "party_late")
        raise _TableChanged
