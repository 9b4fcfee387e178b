"""Who a result counts for."""

from spades_client.models import GameResult, PlayerResult

# A hand's worth, so that a tunnel is forgiven.
MOST_BOT_MOVES = 14


def starters(result: GameResult) -> list[PlayerResult]:
    """Those who were dealt the first hand. A result lists each seat's players in the order that they sat."""
    first: dict[int, PlayerResult] = {}
    for player in result.players:
        first.setdefault(player.seat, player)
    return list(first.values())


def walked_away(player: PlayerResult) -> bool:
    return player.left or player.bot_moves > MOST_BOT_MOVES
