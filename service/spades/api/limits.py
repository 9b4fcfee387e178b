"""Rate limits, counted in Redis by API key name, or else by the client's address."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any, Literal

from spades.store.counters import Counters
from spades.usecases.refusals import RateLimited

Kind = Literal[
    "create", "join", "list", "arrange", "hint", "review", "receipt", "wrong_invite", "wrong_credential"
]
# How many proxies stand in front, or the networks that they are in.
Proxies = int | Sequence[IPv4Network | IPv6Network]

_WINDOW_MS = 60_000


@dataclass(frozen=True)
class RateLimits:
    counters: Counters
    # Calls a minute. A kind that isn't here has no limit.
    per_address: Mapping[Kind, int]
    per_key: Mapping[Kind, int]
    proxies: Proxies

    def spend(self, kind: Kind, who: str, is_key: bool = False, amount: int = 1) -> None:
        """Counts a call, and raises if that is one too many. With 0, asks whether one would be."""
        if limit := (self.per_key if is_key else self.per_address).get(kind):
            count, left_ms = self.counters.add(
                (kind, "key" if is_key else "address", who), amount, _WINDOW_MS
            )
            if count - amount >= limit:
                raise RateLimited(retry_after=max(math.ceil(left_ms / 1000), 1))

    def address_of(self, environ: Mapping[str, Any]) -> str:
        """The nearest address that is not a trusted proxy's. What stands before it could be made up."""
        address = _parse(environ.get("REMOTE_ADDR", ""))
        forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        for hops, text in enumerate(reversed(forwarded)):
            if not self._is_proxy(address, hops) or (earlier := _parse(text)) is None:
                break
            address = earlier
        # One IPv6 subscriber has a whole /64.
        return str(
            IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address
        )

    def _is_proxy(self, address: IPv4Address | IPv6Address | None, hops: int) -> bool:
        if isinstance(self.proxies, int):
            return hops < self.proxies
        return address is not None and any(address in network for network in self.proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
