"""Under gevent a request runs until it waits for I/O, so long work has to pause for other requests."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_PIECE_SECONDS = 0.001


def let_others_run() -> None:
    # Not 0, which under gevent would let nothing in from the network.
    time.sleep(1e-6)


def with_pauses(items: Iterable[T]) -> Iterator[T]:
    """The items, with a pause for other requests after each millisecond of work on them."""
    since = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - since > _PIECE_SECONDS:
            let_others_run()
            since = time.perf_counter()
