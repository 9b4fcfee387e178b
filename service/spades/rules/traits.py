"""What an option of `Rules` can declare of itself, beside its type and its description."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeVar

Need = Literal["solo", "three_player", "nil_pass", "blind_bid", "unbid_hand"]


class Between(NamedTuple):
    low: int
    high: int


class Trait:
    """It holds of these values of its option or, if none is given, of all but the standard game's."""

    def __init__(self, *values: str) -> None:
        self.values = values

    def holds_of(self, value: Any, standard: Any) -> bool:
        return value in self.values if self.values else bool(value != standard)


class NotWith(Trait):
    """Beside these values of another option, this one could leave a player with no legal bid."""

    def __init__(self, other: str, *values: str) -> None:
        super().__init__()
        self.other, self.others = other, Trait(*values)


class ForPartners(Trait):
    """Refused when playing alone. If that goes for every value, a preset's own is dropped instead."""


class Needs(Trait):
    """A client must know this to play."""

    def __init__(self, need: Need, *values: str) -> None:
        super().__init__(*values)
        self.need = need


class RecordFormat(Trait):
    """A reader of any earlier format would misjudge the game's record."""

    def __init__(self, version: int, *values: str) -> None:
        super().__init__(*values)
        self.version = version


T = TypeVar("T")


class Option(NamedTuple):
    name: str
    kind: Any
    standard: Any
    traits: tuple[Between | Trait, ...]
    about: str

    def declares(self, kind: type[T]) -> Iterator[T]:
        return (trait for trait in self.traits if isinstance(trait, kind))

    @property
    def range(self) -> Between | None:
        return next(self.declares(Between), None)
