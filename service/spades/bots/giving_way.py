"""Long work calls `give_way` every few milliseconds, so that its worker can let another job go first."""

from collections.abc import Callable
from contextvars import ContextVar

# Set by each of a worker's threads. Anywhere else, nothing is waited for.
wait_for_others = ContextVar[Callable[[], None]]("wait_for_others", default=lambda: None)


def give_way() -> None:
    wait_for_others.get()()
