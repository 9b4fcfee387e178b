"""Pauses: by the API key, by the players' agreement, or because everyone is away."""

from spades.rules.refusals import refuse_any, too_high
from spades.table import access, events
from spades.table.clocks import turn_clock
from spades.table.clocks.clock import RECOVERY_MS, Clock
from spades.table.phases import InPlay, Pause, PausedBy
from spades.table.refusals import Paused
from spades.table.setup import DEFAULT_GRACE_SECONDS
from spades.table.table import Change, Table

KEY_PAUSE_SECONDS = 3600
LONGEST_AGREED_SECONDS = 86_400


def pause_by_key(table: Table, seconds: int | None, now: int) -> Change:
    """It takes the place of any other pause."""
    running = _end(table, now) if table.play.pause else table
    return _begin(running, "key", seconds or KEY_PAUSE_SECONDS, now)


def ask(table: Table, seat: int, seconds: int | None, now: int) -> Change:
    refuse_any(too_high("seconds", seconds or 0, LONGEST_AGREED_SECONDS))
    _refuse_unless_they_have_a_say(table, seat)
    seconds = seconds or min(table.setup.pause_seconds or DEFAULT_GRACE_SECONDS, LONGEST_AGREED_SECONDS)
    if table.person(seat).wants_pause == seconds:
        return Change(table)
    asked = Change(table.with_person(seat, wants_pause=seconds), (events.PauseAsked(seat),))
    return asked.then(pause_or_resume, now)


def withdraw(table: Table, seat: int, now: int) -> Change:
    """A player's `resume`. It ends an agreed pause, or takes back their request for one."""
    _refuse_unless_they_have_a_say(table, seat)
    if table.pause and table.pause.by == "players":
        return resume(table, now)
    if not table.person(seat).wants_pause:
        return Change(table)
    return Change(table.with_person(seat, wants_pause=None), (events.PauseWithdrawn(seat),))


def resume(table: Table, now: int) -> Change:
    """By the API key, or because the pause has run out. If everyone is still away, the bots carry on."""
    if (pause := table.play.pause) is None:
        return Change(table)
    if pause.by == "absence":
        table = table.with_play(abandoned=True)
    # Or players could pause again and again, for more time.
    most_gain_ms = RECOVERY_MS - table.play.clock.gained_ms if pause.by == "players" else RECOVERY_MS
    return Change(_end(table, now, most_gain_ms), (events.GameResumed(),)).then(pause_or_resume, now)


def resume_for_a_move(table: Table, seat: int, now: int) -> Change:
    """A person's move ends an agreed pause. It ends one for absence by taking their seat back."""
    if (pause := table.pause) is None:
        return Change(table)
    if pause.by == "key" or seat not in table.people:
        raise Paused
    return resume(table, now) if pause.by == "players" else Change(table)


def pause_or_resume(table: Table, now: int) -> Change:
    """Follows anything that can change who plays by hand, or who wants a pause."""
    if not isinstance(play := table.phase, InPlay) or (play.pause and play.pause.by == "key"):
        return Change(table)
    playing = [person for seat, person in table.people.items() if table.plays_manually(seat)]
    if play.pause and play.pause.by == "players":
        # Someone who was on autopilot when the others agreed may be back.
        return Change(table) if all(person.wants_pause for person in playing) else resume(table, now)
    if not playing and any(person.autopilot == "away" for person in table.people.values()):
        if play.pause or play.abandoned or not table.setup.pause_seconds or _is_handing_over(table, now):
            return Change(table)
        return _begin(table, "absence", table.setup.pause_seconds, now)
    table = table.with_play(abandoned=False) if play.abandoned else table
    if play.pause:
        return Change(_end(table, now), (events.GameResumed(),))
    if playing and all(person.wants_pause for person in playing):
        return _begin(table, "players", min(person.wants_pause or 0 for person in playing), now)
    return Change(table)


def without_requests(table: Table) -> Table:
    """Requests for a pause lapse when a hand ends, and when a pause does."""
    for seat, person in table.people.items():
        table = table.with_person(seat, wants_pause=None) if person.wants_pause else table
    return table


def _begin(table: Table, by: PausedBy, seconds: int, now: int) -> Change:
    pause = Pause(by, Clock.start(now, 1000 * seconds))
    return Change(turn_clock.charge_bank(table, now).with_play(pause=pause), (events.GamePaused(),))


def _end(table: Table, now: int, most_gain_ms: int = 0) -> Table:
    pause = table.play.pause
    assert pause
    if pause.by == "absence":
        return without_requests(turn_clock.restart(table, now).with_play(pause=None))
    table = without_requests(table.with_play(pause=None))
    bank_ms = turn_clock.running_bank(table)
    return table.with_play(clock=table.play.clock.resumed(pause.clock.started_at, now, bank_ms, most_gain_ms))


def _refuse_unless_they_have_a_say(table: Table, seat: int) -> None:
    access.may_pause(table, seat)
    if table.play.pause and table.play.pause.by == "key":
        raise Paused


def _is_handing_over(table: Table, now: int) -> bool:
    """Someone chose autopilot in mid-turn. The bot moves first, or a pause would give them a new clock."""
    person = table.people.get(table.turn.seat) if table.turn else None
    return person is not None and person.autopilot == "chosen" and table.play.clock.started_at < now
