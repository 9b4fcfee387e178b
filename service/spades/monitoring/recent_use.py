"""Who has used how much of late."""

import time


class RecentUse:
    """Every amount is halved once in each half-life, and forgotten when it is below `least`."""

    def __init__(self, half_life_seconds: float, least: float) -> None:
        self._half_life, self._least = half_life_seconds, least
        self._amounts: dict[str, float] = {}
        self._halved_at = time.monotonic()
        self.total = 0.0

    def add(self, user: str, amount: float) -> None:
        so_far = self.of(user)
        self._amounts[user], self.total = so_far + amount, self.total + amount

    def of(self, user: str) -> float:
        if halvings := (time.monotonic() - self._halved_at) // self._half_life:
            halved = ((each, amount * 0.5**halvings) for each, amount in self._amounts.items())
            self._amounts = {each: amount for each, amount in halved if amount >= self._least}
            self.total, self._halved_at = sum(self._amounts.values()), time.monotonic()
        return self._amounts.get(user, 0)
