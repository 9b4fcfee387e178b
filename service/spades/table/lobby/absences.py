"""Those whom a lobby stops waiting for: a searcher with `away_seconds`, and a host with no backend."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from spades.table import events
from spades.table.clocks.deadlines import HOST_AWAY_MS, watched_hosts
from spades.table.lobby import arranging
from spades.table.table import Change, Table


class Sightings(NamedTuple):
    # By nonce: until when each player was connected.
    until: Mapping[str, int]
    # Before this, the service itself was away.
    served_since: int


def give_up_on_the_absent(table: Table, seen: Sightings, now: int) -> Change:
    change = Change(table)
    for seat, at in _given_up_at(table, seen, now).items():
        if at <= now:
            change = change.followed_by(arranging.leave(change.table, seat))
    host_at = _host_given_up_at(table, seen, now)
    if host_at is not None and host_at <= now:
        change = change.followed_by(Change(replace(change.table, creator_left=True), (events.HostAway(),)))
    return change


def next_look_at(table: Table, seen: Sightings, now: int) -> int | None:
    """The earliest that anyone could have been away for long enough."""
    times = [*_given_up_at(table, seen, now).values(), _host_given_up_at(table, seen, now)]
    return min(filter(None, times), default=None)


def _given_up_at(table: Table, seen: Sightings, now: int) -> dict[int, int]:
    return {
        number: _last_here(seen, now, seen.until.get(seat.nonce or "", 0), seat.seated_at)
        + 1000 * seat.away_seconds
        for number, seat in enumerate(table.seats)
        if seat.away_seconds
    }


def _host_given_up_at(table: Table, seen: Sightings, now: int) -> int | None:
    if not (hosts := watched_hosts(table)):
        return None
    if times := [seen.until[nonce] for nonce in hosts if nonce in seen.until]:
        return _last_here(seen, now, *times) + HOST_AWAY_MS
    # Never connected, so it may be hosting by the host token alone. It is looked for less and less often.
    return now + max(HOST_AWAY_MS, (now - table.updated_at) // 4)


def _last_here(seen: Sightings, now: int, *times: int) -> int:
    return min(max(*times, seen.served_since), now)
