"""Where a request really comes from."""

from collections.abc import Mapping, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

# How many proxies stand in front, or the networks that they are in.
Proxies = int | Sequence[IPv4Network | IPv6Network]
# Listed here, because Python's `is_private` also covers the ranges that are kept for documentation.
LOCAL_NETWORKS = tuple(
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "::1/128"),
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"),
        *("169.254.0.0/16", "fe80::/10"),
    )
)


def address_of(environ: Mapping[str, Any], proxies: Proxies) -> str:
    """The nearest address that is not a trusted proxy's. Earlier forwarded addresses could be forged."""
    address = _parse(environ.get("REMOTE_ADDR", ""))
    for hops, text in enumerate(reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(","))):
        is_proxy = (
            hops < proxies if isinstance(proxies, int) else address and any(address in net for net in proxies)
        )
        if not is_proxy or (earlier := _parse(text)) is None:
            break
        address = earlier
    # One IPv6 subscriber has a whole /64.
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def is_local(address: str) -> bool:
    """Whether an address that `address_of` gave is on loopback or a private network."""
    try:
        subscriber = ip_network(address)
    except ValueError:
        return False
    return any(subscriber.overlaps(network) for network in LOCAL_NETWORKS)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
