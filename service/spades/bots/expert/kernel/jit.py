"""How the kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from spades.bots.expert.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]


# Nothing is allocated, so reference counting (_nrt) is off: it would cost more than the work.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def entry_point(function: F) -> F:
    """A compiled function that Python may call. Its cache holds all that it calls, too."""
    return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """One that only compiled code may call, which makes it quicker to compile."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(F, numba.njit(**options)(function))


def instruction(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function written in LLVM's own instructions, which only compiled code can call."""
    return cast(Callable[..., Any], numba.extending.intrinsic(function))
