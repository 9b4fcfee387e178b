"""The kinds of game that the clients play. With no `seats`, two friends find the table by quick match."""

from tests.support.client import BOT, HUMAN

OWN_BOT = BOT | {"external": True}
# Such a game is paused once. A client that has no API key always has the players agree.
PAUSED_BY_KEY, PAUSED_BY_PLAYERS = ({"metadata": {"pause_by": who}} for who in ("key", "players"))
PAUSE_SECONDS = 2

PLAIN_TABLES = (
    {"seats": [HUMAN] * 4},
    {"seats": [HUMAN] * 4, "turn_seconds": 2},
    {"seats": [HUMAN, BOT, HUMAN, BOT | {"level": "easy"}]},
    {"seats": [HUMAN, HUMAN, BOT, HUMAN], "turn_seconds": 1, "bot_delay_ms": 20},
)
# A rolling upgrade plays these. It has no quick match, since each release has its own pools.
RELEASED_TABLES = (
    *PLAIN_TABLES,
    {"seats": [HUMAN] * 4, "rules": {"preset": "street", "blind_bid": "always"}},
    {"seats": [HUMAN] * 4, "turn_seconds": 2, "bank_seconds": 3},
)
PAUSED_TABLES = (
    {"seats": [HUMAN, OWN_BOT, HUMAN, OWN_BOT], "turn_seconds": 2, **PAUSED_BY_KEY},
    {"seats": [HUMAN] * 4, "turn_seconds": 2, "bank_seconds": 3, **PAUSED_BY_KEY},
    {"seats": [HUMAN, HUMAN, BOT, HUMAN], "turn_seconds": 2, "late_join": True, **PAUSED_BY_PLAYERS},
)
TABLES = (*PAUSED_TABLES, *RELEASED_TABLES, {"bots_after_seconds": 0, "turn_seconds": 3})
