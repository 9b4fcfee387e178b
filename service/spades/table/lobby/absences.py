"""Those whom a lobby stops waiting for: a searcher with `away_seconds`, a host with no backend, a no-show."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from spades.table import events
from spades.table.clocks.clock import RECOVERY_MS
from spades.table.clocks.timers import HOST_AWAY_MS, next_step, watched_hosts
from spades.table.lobby import arranging
from spades.table.phases import Lobby
from spades.table.seat import Person
from spades.table.table import Change, Table

# Whatever someone's `away_seconds`, the others' deal waits for them no longer than this.
LONGEST_DELAY_MS = 60_000
# How often a deal that waits for someone looks whether they are back.
_LOOK_AGAIN_MS = 500


class Sightings(NamedTuple):
    # By nonce: until when each player was connected. For one who still is, that is in the future.
    until: Mapping[str, int]
    # Before this, the service itself was away.
    served_since: int = 0


def deal_if_due(table: Table, seen: Sightings, now: int) -> Change:
    """Never while someone with `away_seconds` has been connected, and is not now."""
    step = next_step(table)
    is_due = step is not None and step.kind == "deal" and step.at <= now
    if not is_due or any(_has_dropped(person, seen, now) for person in table.people.values()):
        return Change(table)
    return arranging.start(table, now)


def forfeit_no_shows(table: Table, seen: Sightings, now: int) -> Change:
    """After an outage, they first get the time to find the service again."""
    step = next_step(table)
    if step is None or step.kind != "no_shows_forfeit" or now < max(step.at, seen.served_since + RECOVERY_MS):
        return Change(table)
    return arranging.forfeit(table, [table.variant.team_of(seat) for seat in table.open_seats], now)


def give_up_on_the_absent(table: Table, seen: Sightings, now: int) -> Change:
    change = Change(table)
    for seat, at in _given_up_at(table, seen, now).items():
        if at <= now:
            change = change.then(arranging.leave, seat)
    host_at = _host_given_up_at(table, seen, now)
    if host_at is not None and host_at <= now:
        hostless = replace(change.table, phase=Lobby(creator_left=True))
        return Change(hostless, (*change.events, events.HostAway()))
    return change


def next_look_at(table: Table, seen: Sightings, now: int) -> int | None:
    """The earliest that anyone could be back for the deal, or have been away for long enough."""
    if (deal := next_step(table)) and deal.at <= now:
        return now + _LOOK_AGAIN_MS
    times = [*_given_up_at(table, seen, now).values(), _host_given_up_at(table, seen, now)]
    return min(filter(None, times), default=None)


def _has_dropped(person: Person, seen: Sightings, now: int) -> bool:
    return bool(person.away_seconds) and seen.until.get(person.nonce or "", now + 1) <= now


def _given_up_at(table: Table, seen: Sightings, now: int) -> dict[int, int]:
    times, deal = {}, next_step(table)
    for seat, person in table.people.items():
        if person.ticket and person.away_seconds:
            last_here = _last_here(seen, now, seen.until.get(person.nonce or "", 0), person.ticket.seated_at)
            times[seat] = last_here + 1000 * person.away_seconds
            if deal and _has_dropped(person, seen, now):
                times[seat] = min(times[seat], max(deal.at, seen.served_since) + LONGEST_DELAY_MS)
    return times


def _host_given_up_at(table: Table, seen: Sightings, now: int) -> int | None:
    if not (hosts := watched_hosts(table)):
        return None
    if times := [seen.until[nonce] for nonce in hosts if nonce in seen.until]:
        return _last_here(seen, now, *times) + HOST_AWAY_MS
    # Never connected, so it may be hosting by the host token alone. It is looked for less and less often.
    return now + max(HOST_AWAY_MS, (now - table.updated_at) // 4)


def _last_here(seen: Sightings, now: int, *times: int) -> int:
    return min(max(*times, seen.served_since), now)
