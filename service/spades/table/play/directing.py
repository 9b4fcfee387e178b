"""What the director of an event can do with the API key. Pauses have a file of their own."""

from collections.abc import Iterable

from msgspec.structs import replace

from spades.rules import game as rules_of_play
from spades.rules.refusals import Fault, Invalid, WrongPhase
from spades.table import events
from spades.table.lobby import arranging
from spades.table.play import turns
from spades.table.refusals import Forbidden
from spades.table.table import Change, Table

MAX_ADJUSTMENTS = 100


def add_time(table: Table, seconds: int, now: int) -> Change:
    turns.refuse_if_finished(table)
    if table.setup.ends_at is None:
        raise WrongPhase("untimed")
    ends_at = table.setup.ends_at + 1000 * seconds
    if table.game and ends_at > now:  # The hand in play may have been called as the last.
        table = table.with_play(game=replace(table.game, time_up_in=None))
    return Change(table.with_setup(ends_at=ends_at), (events.TimeAdded(seconds),))


def adjust_score(table: Table, team: str, points: int) -> Change:
    (number,), game = _teams_named(table, [team], "team"), table.play.game
    if len(game.adjustments) >= MAX_ADJUSTMENTS:
        raise Forbidden("adjustments", limit=MAX_ADJUSTMENTS)
    table = table.with_play(game=rules_of_play.adjust(game, number, points))
    return Change(table, (events.ScoreAdjusted(team, points),))


def forfeit(table: Table, teams: Iterable[str], now: int) -> Change:
    return arranging.forfeit(table, _teams_named(table, teams, "teams"), now)


def unseal(table: Table) -> Change:
    if not table.setup.sealed:
        return Change(table)
    return Change(table.with_setup(sealed=False), (events.GameUnsealed(),))


def _teams_named(table: Table, names: Iterable[str], field: str) -> list[int]:
    teams = table.variant.teams
    if not set(names).issubset(teams):
        raise Invalid(Fault(field, "choice", {"choices": teams}))
    return [teams.index(name) for name in names]
