"""A process answers one request at a time until that waits. So a long answer is made in short pieces."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_PIECE_SECONDS = 0.001


def give_way() -> None:
    # Not 0, which under gevent would let nothing in from the network.
    time.sleep(1e-6)


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """The items, with a pause for other requests after each millisecond of work on them."""
    since = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - since > _PIECE_SECONDS:
            give_way()
            since = time.perf_counter()
