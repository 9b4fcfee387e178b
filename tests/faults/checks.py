"""Holding what the clients were told against what Redis kept and what the receiver got."""

import math
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import astuple

from spades.rules.events import HandDealt, MoveEvent
from spades.rules.refusals import Refusal
from spades.table.clocks.turn_clock import SCORE_SCREEN_MS
from spades.table.events import ClockExtended, GamePaused, GameResumed, PauseAsked, TurnTimedOut
from spades.table.records.audit import Discrepancy, audit
from spades.table.records.record import record_of
from tests.faults.replay import owed_hooks, replay
from tests.faults.tables import PAUSE_SECONDS

# A process takes a moment to find Redis again.
_AFTERMATH_MS = 3000
# The least that a turn has after a pause by the players or the key.
_RESUMED_MS = 15_000


class Evidence(NamedTuple):
    # By game id: the moves that its client saw acknowledged, and the StoredGame.
    acknowledged: dict
    stored: dict
    hooks: frozenset
    surprises: list
    across_releases: bool = False
    blackouts: tuple = ()
    # When a fault of the service's or of Redis's was under way, and the calls that clients saw fail.
    troubles: tuple = ()
    failures: tuple = ()
    # The StoredGames of careless and greedy callers.
    nuisances_games: tuple = ()
    latest_ms: float = math.inf


class Violation(NamedTuple):
    # lost, doubled, stuck, timed_out, outlived, snapshot, webhook or answer
    kind: str
    game_id: str
    detail: str


def violations(evidence):
    acknowledged, stored = evidence.acknowledged, evidence.stored
    found = [Violation("answer", "", surprise) for surprise in evidence.surprises]
    for game_id in acknowledged.keys() - stored.keys():
        found.append(Violation("lost", game_id, "the game was acknowledged, and is not stored"))
    for game_id in stored.keys() - acknowledged.keys():
        found.append(Violation("doubled", game_id, "the game is stored, and no client was told of it"))
    failures = defaultdict(list)
    for path, *span in evidence.failures:
        failures[path.removeprefix("/v1/games/")[:20]].append(span)
    for game in evidence.nuisances_games:
        found += [
            Violation(kind, game.table.id, detail)
            for kind, detail in _check_overruns(game, evidence.troubles, math.inf, allowed=1)
        ]
    for game_id, game in stored.items():
        faults = [
            *_check_overruns(game, [*evidence.troubles, *failures[game_id]], evidence.latest_ms),
            *_compare_moves(acknowledged.get(game_id, []), game),
            *_check_time_outs(game, evidence.blackouts),
            *(_audit(game) if evidence.across_releases else _compare_replay(game)),
            *(
                ("webhook", f"{hook.type} at version {hook.version} never arrived")
                for hook in owed_hooks(game, evidence.across_releases)
                if hook not in evidence.hooks
            ),
        ]
        if game.table.status != "finished":
            faults.append(("stuck", f"it is still {game.table.status}, at version {game.table.version}"))
        found += [Violation(kind, game_id, detail) for kind, detail in faults]
    return found


def _compare_moves(acknowledged, game):
    """A client retries each move until it has a definite answer, so the two lists must be the same."""
    logged = _done_by_clients(game)
    if logged == acknowledged:
        return
    edits = SequenceMatcher(None, acknowledged, logged, autojunk=False).get_opcodes()
    for edit, start, end, logged_start, logged_end in edits:
        if edit != "equal":
            for seat, value in acknowledged[start:end]:
                yield "lost", f"{value} by seat {seat} was acknowledged, and is not in the log"
            for seat, value in logged[logged_start:logged_end]:
                yield "doubled", f"{value} by seat {seat} is in the log more often than it was acknowledged"


def _done_by_clients(game):
    done = [
        *((each.version, each.seat, astuple(each.move)[0]) for each in game.moves() if each.by_hand),
        *((version, seat, "join") for version, seat in game.latecomers().items()),
        *((version, None, "pause") for version, by in game.pauses().items() if by == "key"),
        *(
            (each.version, each.event.seat, "pause")
            for each in game.log
            if isinstance(each.event, PauseAsked)
        ),
    ]
    return [(seat, value) for _, seat, value in sorted(done, key=itemgetter(0))]


def is_time_out(event, game):
    """An external bot's has no event but the move that is made for it."""
    if isinstance(event, MoveEvent):
        return event.by == "bot" and game.table.seats[event.seat].external
    return isinstance(event, TurnTimedOut)


def _check_time_outs(game, blackouts):
    """Whoever was timed out must have had their clock and bank, not counting when nobody could move."""
    clock, bank = (
        1000 * (seconds or 0) for seconds in (game.table.setup.turn_seconds, game.table.setup.bank_seconds)
    )
    began, overtime, pauses = None, Counter(), game.pauses()
    # What the turn had had when the players or the key paused it.
    before_pause = None
    for logged in game.log:
        event = logged.event
        if began and isinstance(event, MoveEvent | TurnTimedOut | GamePaused):
            lost = _blacked_out(began, logged.at, blackouts)
            had = logged.at - began - lost
            if isinstance(event, GamePaused):
                before_pause = None if pauses[logged.version] == "absence" else max(had, 0)
                continue
            seat = event.seat
            reserve = max(bank - overtime[seat] - max((before_pause or 0) - clock, 0), 0)
            allowed = clock if before_pause is None else max(clock - before_pause, _RESUMED_MS - reserve)
            if is_time_out(event, game) and had < allowed + reserve:
                yield (
                    "timed_out",
                    f"seat {seat} had {had:.0f} ms to move and {lost:.0f} ms of blackout, "
                    f"at version {logged.version}",
                )
            if isinstance(event, MoveEvent):
                overtime[seat], before_pause = bank - reserve + max(had - allowed, 0), None
        if isinstance(event, MoveEvent | HandDealt | GameResumed):
            began = logged.at


def _check_overruns(game, causes, latest_ms, allowed=0):
    """A turn or a pause runs long only for a cause. A flooder is `allowed` one extension with none."""
    setup, since, uncaused, pauses = game.table.setup, 0, 0, game.pauses()
    turn_ms = clock_ms = 1000 * ((setup.turn_seconds or 0) + (setup.bank_seconds or 0)) + SCORE_SCREEN_MS
    is_asked_pause = False
    for logged in game.log:
        event = logged.event
        ends_pause = is_asked_pause and isinstance(event, GameResumed)
        if (ends_pause or isinstance(event, ClockExtended) or is_time_out(event, game)) and not any(
            start < logged.at and since < end + _AFTERMATH_MS for start, end in causes
        ):
            uncaused += isinstance(event, ClockExtended)
            if uncaused > allowed or logged.at - since > clock_ms + latest_ms:
                what = "pause" if ends_pause else "turn"
                yield "outlived", f"a {what} outlived its clock for no cause, at version {logged.version}"
        if isinstance(event, MoveEvent | HandDealt | GameResumed | GamePaused):
            is_asked_pause = pauses.get(logged.version) in ("key", "players")
            clock_ms = (
                1000 * PAUSE_SECONDS + SCORE_SCREEN_MS
                if is_asked_pause
                else max(turn_ms, _RESUMED_MS * ends_pause)
            )
            since, uncaused = logged.at, 0
        elif isinstance(event, ClockExtended):
            since = logged.at


def _blacked_out(since, until, blackouts):
    """Two faults can strike at once, and a moment is lost only once."""
    lost = 0
    for start, end in sorted(blackouts):
        lost += max(min(end, until) - max(start, since), 0)
        since = max(since, end)
    return lost


def _compare_replay(game):
    try:
        replayed, _ = replay(game)
    except Refusal as refusal:
        yield "snapshot", f"the log can't be replayed: {refusal.code}"
        return
    for part in game._fields:
        if getattr(game, part) != getattr(replayed, part):
            yield "snapshot", f"the stored {part} and the replay differ"


def _audit(game):
    try:
        audit(record_of(game.table, game.hands))
    except Discrepancy as wrong:
        yield "snapshot", str(wrong)
    if len(game.log) != game.table.version:
        yield "snapshot", "the log and the version differ"
