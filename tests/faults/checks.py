"""Holding what the clients were told against what Redis kept and what the receiver got."""

import math
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import astuple

from spades.rules.events import HandDealt, MoveEvent
from spades.rules.refusals import Refusal
from spades.table.clocks.turn_clock import SCORE_SCREEN_MS
from spades.table.events import ClockExtended, GamePaused, GameResumed, TurnTimedOut
from spades.table.records.audit import Discrepancy, audit
from spades.table.records.record import record_of
from tests.faults.replay import owed_hooks, replay

# A process takes a moment to find Redis again.
_AFTERMATH_MS = 3000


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
    logged = [(each.seat, astuple(each.move)[0]) for each in game.moves() if each.by_hand]
    if logged == acknowledged:
        return
    edits = SequenceMatcher(None, acknowledged, logged, autojunk=False).get_opcodes()
    for edit, start, end, logged_start, logged_end in edits:
        if edit != "equal":
            for seat, value in acknowledged[start:end]:
                yield "lost", f"{value} by seat {seat} was acknowledged, and is not in the log"
            for seat, value in logged[logged_start:logged_end]:
                yield "doubled", f"{value} by seat {seat} is in the log more often than it was acknowledged"


def _check_time_outs(game, blackouts):
    """Whoever was timed out must have had their clock and bank, not counting when nobody could move."""
    clock, bank = (
        1000 * (seconds or 0) for seconds in (game.table.setup.turn_seconds, game.table.setup.bank_seconds)
    )
    began, overtime = None, Counter()
    for logged in game.log:
        if began and isinstance(logged.event, MoveEvent | TurnTimedOut):
            seat, lost = logged.event.seat, _blacked_out(began, logged.at, blackouts)
            had = logged.at - began - lost
            if isinstance(logged.event, TurnTimedOut) and had < clock + max(bank - overtime[seat], 0):
                yield (
                    "timed_out",
                    f"seat {seat} had {had:.0f} ms to move and {lost:.0f} ms of blackout, "
                    f"at version {logged.version}",
                )
            overtime[seat] += max(had - clock, 0) * isinstance(logged.event, MoveEvent)
        if isinstance(logged.event, MoveEvent | HandDealt | GameResumed):
            began = logged.at


def _check_overruns(game, causes, latest_ms, allowed=0):
    """A turn outlives its clock only for a cause. A flooder is `allowed` one extension with none."""
    setup, since, uncaused = game.table.setup, 0, 0
    clock_ms = 1000 * ((setup.turn_seconds or 0) + (setup.bank_seconds or 0)) + SCORE_SCREEN_MS
    for logged in game.log:
        if isinstance(logged.event, ClockExtended | TurnTimedOut) and not any(
            start < logged.at and since < end + _AFTERMATH_MS for start, end in causes
        ):
            uncaused += isinstance(logged.event, ClockExtended)
            if uncaused > allowed or logged.at - since > clock_ms + latest_ms:
                yield "outlived", f"a turn outlived its clock for no cause, at version {logged.version}"
        if isinstance(logged.event, MoveEvent | HandDealt | GameResumed | GamePaused | ClockExtended):
            since, uncaused = logged.at, uncaused * isinstance(logged.event, ClockExtended)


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
