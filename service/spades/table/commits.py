"""A change as it is stored: its events get their versions, and the table its times."""

from msgspec.structs import replace

from spades.rules.events import GameFinished, HandDealt, MoveEvent
from spades.table import events
from spades.table.clocks.retention import Retention
from spades.table.events import Logged
from spades.table.phases import InPlay, Lobby
from spades.table.refusals import Forbidden
from spades.table.table import MAX_EVENTS, Change, Commit, SeatHistory, Table

_MOVES_THE_PLAY_ON = MoveEvent | HandDealt | events.MoveUndone
_LIMITED_BY_THE_GAME = (
    MoveEvent
    | HandDealt
    | GameFinished
    | events.GameResumed
    | events.PlayerLeft
    | events.PlayerResigned
    | events.PlayerErased
    | events.RematchOpened
    | events.HostAway
    | events.GameUnsealed
)


def commit_of(
    change: Change, before: Table | None, commit_id: bytes, now: int, retention: Retention
) -> Commit:
    table = change.table
    if table.version >= MAX_EVENTS and not _leads_to_the_end(change):
        raise Forbidden("long_log", limit=MAX_EVENTS)
    log = [Logged(version, now, event) for version, event in enumerate(change.events, table.version + 1)]
    played = [logged.version for logged in log if isinstance(logged.event, _MOVES_THE_PLAY_ON)]
    phase, takes_newcomers = table.phase, table.setup.late_join or isinstance(table.phase, Lobby)
    after = replace(
        table,
        phase=replace(phase, played_version=played[-1]) if played and isinstance(phase, InPlay) else phase,
        deals=table.deals[:1],
        version=table.version + len(log),
        updated_at=now if log else table.updated_at,
        seat_history=_seat_history(table, log) if takes_newcomers else table.seat_history,
        expires_at=retention.expiry_after(change, now),
    )
    return Commit(commit_id, now, before, after, log, change.finished_hand, table.deals[1:])


def _leads_to_the_end(change: Change) -> bool:
    """Whether it is of a kind that can happen only so often in a game."""
    if any(isinstance(event, _LIMITED_BY_THE_GAME) for event in change.events):
        return True
    return all(
        isinstance(event, events.ClockExtended)
        or (isinstance(event, events.AutopilotChanged) and not event.enabled)
        for event in change.events
    )


def _seat_history(table: Table, log: list[Logged]) -> SeatHistory:
    versions = list(table.seat_history.versions or (0,) * len(table.seats))
    for logged in log:
        match logged.event:
            case events.PlayerJoined() | events.BotSeated() | events.PlayerLeft() | events.PlayerRemoved():
                versions[logged.event.seat] = logged.version
            case events.SeatsSwapped((one, other)):
                versions[one] = versions[other] = logged.version
    return replace(table.seat_history, versions=tuple(versions))
