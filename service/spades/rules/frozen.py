"""The base of every value in the game, and the one way to change a tuple."""

from typing import TypeVar, dataclass_transform

import msgspec

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
class Frozen(msgspec.Struct, frozen=True, gc=False):
    """An immutable value. Those that are stored may gain fields with defaults, and never lose one."""


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """
    >>> put((1, 2, 3), 1, 9)
    (1, 9, 3)
    """
    return (*items[:index], item, *items[index + 1 :])
