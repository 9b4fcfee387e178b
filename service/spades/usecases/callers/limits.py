"""Rate limits, counted in Redis by API key name, or else by the client's address."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from spades.store.counters import Counters
from spades.table.refusals import RateLimited

Limit = Literal[
    "create",
    "join",
    "list",
    "arrange",
    "hint",
    "ending",
    "review",
    "repeated_review",
    "wrong_invite",
    "wrong_credential",
]


class RateLimits(NamedTuple):
    counters: Counters
    # Calls a minute. A kind that isn't here has no limit.
    per_address: Mapping[Limit, int]
    per_key: Mapping[Limit, int]

    def spend(self, kind: Limit, who: str, is_key: bool = False, amount: int = 1) -> None:
        if most := (self.per_key if is_key else self.per_address).get(kind):
            count_call(self.counters, (kind, "key" if is_key else "address", who), most, 60_000, amount)


def count_call(counters: Counters, name: tuple[str, ...], most: int, window_ms: int, amount: int = 1) -> None:
    """Raises if it is one too many. With an `amount` of 0, asks whether one would be."""
    count, left_ms = counters.add(name, amount, window_ms)
    if count - amount >= most:
        raise RateLimited(retry_after=max(math.ceil(left_ms / 1000), 1))
