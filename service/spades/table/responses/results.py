"""How a game ended, and who played in it: for the table, the webhooks and the record."""

from itertools import takewhile

from spades.rules.ending import Outcome, places
from spades.table.phases import Finished
from spades.table.responses.models import AdjustmentModel, GameResultModel, PlayerResultModel
from spades.table.seat import Departure, Player
from spades.table.table import Table


def result_view(table: Table, finished: Finished, with_ids: bool) -> GameResultModel:
    outcome, variant = finished.outcome, table.variant
    placed = _places(table, outcome)
    players = [
        PlayerResultModel(
            seat=number,
            team=variant.team_names[number],
            place=placed[variant.team_of(number)] if outcome.winners else None,
            kind=player.kind,
            left=departure is not None,
            from_hand=_from_hand(table, number, departure),
            bot_moves=player.bot_moves,
            name=player.name,
            level=player.level,
            strength=player.strength,
            external=player.external or None,
            external_id=player.external_id if with_ids else None,
        )
        for number, player, departure in all_who_sat(table)
    ]
    return GameResultModel(
        outcome.winners,
        outcome.reason,
        players,
        finished.undos,
        table.preset_deals > 0 or None,
        table.start_position is not None or None,
        table.setup.preset_seed or None,
    )


def adjustments_view(table: Table) -> list[AdjustmentModel] | None:
    if not (table.game and table.game.adjustments):
        return None
    teams = table.variant.teams
    return [
        AdjustmentModel(teams[each.team], each.points, each.hand_number) for each in table.game.adjustments
    ]


def all_who_sat(table: Table) -> list[tuple[int, Player, Departure | None]]:
    """By seat, and within a seat the earliest first."""
    left = [(departure.seat, departure.player, departure) for departure in table.departures]
    stayed = [
        (seat, table.holder(seat), None) for seat in table.variant.seats if seat not in table.open_seats
    ]
    return sorted([*left, *stayed], key=lambda entry: entry[0])


def _places(table: Table, outcome: Outcome) -> list[int]:
    if game := table.game:
        return places(table.setup.rules, outcome, game.scores, game.resigned)
    # A game is won in the lobby only when all the other teams forfeit.
    return [1 if team in outcome.winners else 2 for team in table.variant.teams]


def _from_hand(table: Table, seat: int, departure: Departure | None) -> int | None:
    """The hand in which the player before this one left."""
    earlier = takewhile(lambda gone: gone is not departure, table.departures)
    return [1, *(gone.hand_number for gone in earlier if gone.seat == seat)][-1] if table.game else None
