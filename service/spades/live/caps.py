"""Caps on the streams, sockets and waits that a process holds, so that moves and probes always find room."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator

from spades.rules.refusals import Refusal
from spades.table.access import Caller
from spades.table.refusals import Overloaded, RateLimited

# Callers with no seat may use only this share of the capacity.
_UNSEATED_SHARE = 0.75


class Caps:
    def __init__(
        self, capacity: int, per_credential: float = math.inf, per_address: float = math.inf
    ) -> None:
        self._capacity, self._per_credential, self._per_address = capacity, per_credential, per_address
        self._counts = Counter[Hashable]()

    def admit(self, game_id: str, caller: Caller, address: str) -> list[Hashable]:
        """Counts a connection or refuses it. Gives the groups that it is counted in, for `release`."""
        caps = list(self._caps_on(game_id, caller, address))
        for group, most, refusal in caps:
            if self._counts[group] >= most:
                raise refusal
        groups = [group for group, _, _ in caps]
        self._counts.update(groups)
        return groups

    def release(self, groups: list[Hashable]) -> None:
        """It empties the list, so a second call does nothing."""
        while groups:
            self._counts[group := groups.pop()] -= 1
            if not self._counts[group]:
                del self._counts[group]

    def _caps_on(
        self, game_id: str, caller: Caller, address: str
    ) -> Iterator[tuple[Hashable, float, Refusal]]:
        yield "all", self._capacity, Overloaded()
        is_key = caller.role == "key"
        if not (caller.role == "seat" or (is_key and caller.acting_for is not None)):
            yield "unseated", _UNSEATED_SHARE * self._capacity, Overloaded()
        # A credential that many people share is counted by address too.
        shared_from = address if caller.role in ("anonymous", "spectator") else None
        credential = (
            (game_id, caller.name, caller.acting_for)
            if is_key
            else (caller.role, caller.game_id, caller.name, shared_from)
        )
        yield credential, self._per_credential, RateLimited("waiting", limit=self._per_credential)
        if not is_key:  # a backend's one address stands for all its players
            yield (
                ("at", address),
                self._per_address,
                RateLimited("waiting_at_address", limit=self._per_address),
            )
