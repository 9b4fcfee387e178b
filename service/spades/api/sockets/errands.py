"""Running a call in another greenlet. A few are kept for the next, since a new one must map its own stack."""

from collections.abc import Callable

import gevent
from gevent.hub import Waiter

_MOST_IDLE = 32
_idle: list[Waiter] = []


def run_errand(errand: Callable[[], None]) -> None:
    if _idle:
        gevent.get_hub().loop.run_callback(_idle.pop().switch, errand)
    else:
        gevent.spawn_raw(_run_errands, errand)


def _run_errands(errand: Callable[[], None]) -> None:
    errand()
    while len(_idle) < _MOST_IDLE:
        _idle.append(waiter := Waiter())
        waiter.get()()
