"""Holding what the clients were told against what Redis kept and what the receiver got."""

from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import astuple

from spades.rules.events import HandDealt, MoveEvent
from spades.rules.refusals import Refusal
from spades.table.audit import Discrepancy, audit
from spades.table.events import GameResumed, TurnTimedOut
from spades.table.record import record_of
from tests.faults.replay import owed_hooks, replay


class Evidence(NamedTuple):
    # By game id: the moves that its client saw acknowledged, and the StoredGame.
    acknowledged: dict
    stored: dict
    hooks: frozenset
    surprises: list
    across_releases: bool = False
    blackouts: tuple = ()


class Violation(NamedTuple):
    # lost, doubled, stuck, timed_out, snapshot, webhook or answer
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
    for game_id, game in stored.items():
        faults = [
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
    logged = [(each.seat, *astuple(each.move)) for each in game.moves() if each.by_hand]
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
    """Whoever was timed out must have had their whole clock, outside the times when nobody could move."""
    began = None
    for logged in game.log:
        if isinstance(logged.event, MoveEvent | HandDealt | GameResumed):
            began = logged.at
        elif isinstance(logged.event, TurnTimedOut):
            lost = _blacked_out(began, logged.at, blackouts)
            if (had := logged.at - began - lost) < 1000 * game.table.setup.turn_seconds:
                yield (
                    "timed_out",
                    f"seat {logged.event.seat} had {had:.0f} ms to move and {lost:.0f} ms of blackout, "
                    f"at version {logged.version}",
                )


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
