"""The lists that a table appears in, and filters on them."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, get_args

from spades.rules.options import VariantName, needs_of
from spades.rules.traits import Need
from spades.table.lobby.occupants import seats_for_latecomers
from spades.table.table import GAME_ID_PATTERN, MAX_DEPARTURES, MAX_EVENTS, Status, Table


class Listing(NamedTuple):
    """The games of an API key, or of one of its people; with no key, the public ones."""

    key_name: str | None = None
    external_id: str | None = None
    status: Status | None = None
    # Public lobbies are shown only to clients that can play them.
    needs: tuple[Need, ...] = ()
    # A quick-match pool's tables that have room: its lobbies, or its games in play.
    pool: str | None = None
    group: str | None = None


Entries = frozenset[tuple[Listing, int]]
NO_ENTRIES = Entries()
ACTIVE: frozenset[Status] = frozenset(get_args(Status)) - {"finished"}
# A game's place in a list, which is also the cursor that continues after it.
PLACE_PATTERN = f"[0-9]{{13}}{GAME_ID_PATTERN}"
END_OF_TIME = 10**13 - 1
PUBLIC_LOBBIES = Listing(status="waiting")
# Whoever asks for a variant is taken to know these, which came with `?variant=`. No table has two of them.
_KNOWN_WITH_A_VARIANT: tuple[Need, ...] = ("solo", "three_player", "nil_pass")
_POSSIBLE_NEEDS: list[tuple[Need, ...]] = [
    tuple(filter(None, needs))
    for needs in product(
        (None, *_KNOWN_WITH_A_VARIANT),
        *((None, need) for need in get_args(Need) if need not in _KNOWN_WITH_A_VARIANT),
    )
]


def listings_of(table: Table) -> Entries:
    """Each list that the table is in, and the time that it is sorted by there."""
    status, setup, entries = table.status, table.setup, NO_ENTRIES
    if setup.key_name is not None:
        people = tuple([each.external_id for each in table.everyone if each.external_id])
        changed_at = table.finished.at if table.finished else table.created_at
        entries = _in_lists_of_key(setup.key_name, setup.group, people, status, table.created_at, changed_at)
    if status == "waiting" and _welcomes_strangers(table):
        return entries | {(PUBLIC_LOBBIES._replace(needs=needs_of(setup.rules)), table.created_at)}
    if table.pool and (free := free_seats_in_pool(table)):
        sort_key = sort_key_for_room(free) + table.created_at % sort_key_for_room(1)
        return entries | {(lobbies_of(table.pool), sort_key)}
    if table.pool and takes_drop_ins(table, table.updated_at):
        return entries | {(games_in_play_of(table.pool), END_OF_TIME - table.created_at)}  # the newest first
    return entries


@lru_cache(maxsize=4096)  # every move asks for them twice
def _in_lists_of_key(
    key_name: str,
    group: str | None,
    people: tuple[str, ...],
    status: Status,
    created_at: int,
    changed_at: int,
) -> Entries:
    lists = [Listing(key_name), Listing(key_name, group=group), *(Listing(key_name, each) for each in people)]
    return Entries(
        entry for each in lists for entry in ((each, created_at), (each._replace(status=status), changed_at))
    )


def lobbies_of(pool: str | None) -> Listing:
    return Listing(status="waiting", pool=pool)


def games_in_play_of(pool: str | None) -> Listing:
    return Listing(status="playing", pool=pool)


def sort_key_for_room(free_seats: int) -> int:
    """A pool's lobbies are sorted by how many free seats they have, and then by age."""
    return free_seats * 10**12


def free_seats_in_pool(table: Table) -> int:
    is_offered = table.pool and table.status == "waiting" and table.version < MAX_EVENTS
    return len(table.free_seats) if is_offered else 0


def takes_drop_ins(table: Table, now: int) -> bool:
    """Not while it is paused, since a newcomer would wait, or set the bots playing for the absent."""
    if not (table.pool and table.setup.late_join and table.turn) or table.pause:
        return False
    has_people = any(not person.resigned for person in table.people.values())
    has_room = len(table.departures) < MAX_DEPARTURES and table.version < MAX_EVENTS
    return has_people and has_room and bool(seats_for_latecomers(table)) and _is_in_first_half(table, now)


def _is_in_first_half(table: Table, now: int) -> bool:
    """By each of the rules that could end the game."""
    rules, game, ends_at = table.setup.rules, table.play.game, table.setup.ends_at
    most_sets = max(game.sets_of(team) for team in range(len(game.scores)))
    return (
        2 * max(game.scores) <= rules.target_score
        and (rules.losing_score is None or 2 * min(game.scores) >= rules.losing_score)
        and (not rules.sets_to_lose or 2 * most_sets < rules.sets_to_lose)
        and 2 * game.hand.number <= rules.max_hands
        and (ends_at is None or 2 * (ends_at - now) >= 1000 * (table.setup.game_seconds or 0))
    )


def _welcomes_strangers(table: Table) -> bool:
    is_open = table.setup.visibility == "public" and table.setup.join == "anyone" and not table.rematch_of
    return is_open and bool(table.free_seats)


def _variant_that(needs: tuple[Need, ...]) -> str:
    return next((need for need in needs if need in get_args(VariantName)), "partnership")


class GameFilter(NamedTuple):
    """Which of an API key's games to list. With no key, it is for the public lobbies."""

    key_name: str | None = None
    # Any of these; none means all.
    statuses: frozenset[Status] = frozenset()
    external_id: str | None = None
    awaiting: str | None = None
    invite_code: str | None = None
    finished_after: int | None = None
    variant: VariantName | None = None
    supports: frozenset[Need] = frozenset()
    group: str | None = None
    pool_label: str | None = None

    @property
    def listings(self) -> list[Listing]:
        """The lists that between them hold every match."""
        if self.key_name is None:
            known = self.supports.union(_KNOWN_WITH_A_VARIANT if self.variant else ())
            return [
                PUBLIC_LOBBIES._replace(needs=needs)
                for needs in _POSSIBLE_NEEDS
                if known.issuperset(needs) and self.variant in (None, _variant_that(needs))
            ]
        statuses = self.statuses or (ACTIVE if self.awaiting else {None})
        person = self.awaiting or self.external_id
        group = None if person else self.group
        return [Listing(self.key_name, person, status, group=group) for status in statuses]

    def matches(self, table: Table) -> bool:
        awaited = table.seats[table.turn.seat].external_id if table.turn else None
        finished_at = table.finished.at if table.finished else 0
        return (
            any(listing in self.listings for listing, _ in listings_of(table))
            and self.external_id in (None, *(player.external_id for player in table.everyone))
            and self.variant in (None, table.setup.rules.variant)
            and self.group in (None, table.setup.group)
            and self.pool_label in (None, table.setup.pool_label)
            and self.awaiting in (None, awaited)
            and (self.finished_after is None or finished_at > self.finished_after)
        )
