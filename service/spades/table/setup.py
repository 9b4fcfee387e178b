"""The options of a table."""

from typing import Literal

from spades.rules.frozen import Frozen
from spades.rules.options import Rules

DEFAULT_GRACE_SECONDS = 300

Absence = Literal["bot", "forfeit"]
JoinPolicy = Literal["anyone", "key_only"]
Visibility = Literal["private", "public"]


class Setup(Frozen, omit_defaults=True):
    """What the creator chose."""

    rules: Rules = Rules()
    visibility: Visibility = "private"
    turn_seconds: int | None = None
    bot_delay_ms: int = 0
    assistance: bool = True
    # A JSON object, kept as text since it is only ever handed back.
    metadata: str | None = None
    # The name of the API key that the game was made under.
    key_name: str | None = None
    grace_seconds: int | None = None
    cover_after_seconds: int | None = None
    late_join: bool = False
    auto_start: bool = True
    join: JoinPolicy = "anyone"
    rematch: bool = True
    signals: bool = True
    undo: bool = False
    bank_seconds: int | None = None
    game_seconds: int | None = None
    # Quick match: the strength of the bots that fill the table, and the callers' own label for its pool.
    bot_strength: int | None = None
    pool_label: str | None = None
    # The rest are for an API key's events.
    preset_seed: bool = False
    sealed: bool = False
    starts_at: int | None = None
    # The first hand to finish after this is the last. With `game_seconds` it is set at the deal.
    ends_at: int | None = None
    absence: Absence = "bot"
    group: str | None = None

    @property
    def pause_seconds(self) -> int:
        if self.grace_seconds is None:
            return max(DEFAULT_GRACE_SECONDS, self.turn_seconds or 0)
        return self.grace_seconds
