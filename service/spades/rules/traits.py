"""Annotations for the options of `Rules`: a range, conflicts, and what clients and records must support."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeVar

Need = Literal["solo", "three_player", "nil_pass", "blind_bid", "unbid_hand"]


class Between(NamedTuple):
    low: int
    high: int


class Trait:
    """Applies when its option has one of these values or, if none is given, any but the default."""

    def __init__(self, *values: str) -> None:
        self.values = values

    def applies_to(self, value: Any, standard: Any) -> bool:
        return value in self.values if self.values else bool(value != standard)


class NotWith(Trait):
    """Conflicts with these values of another option: together they could leave a player no legal bid."""

    def __init__(self, other: str, *values: str) -> None:
        super().__init__()
        self.other, self.others = other, Trait(*values)


class ForPartners(Trait):
    """Refused in a variant with no partners. If no values are given, a preset's value is dropped instead."""


class Needs(Trait):
    """A feature that a client must support to play under this option."""

    def __init__(self, need: Need, *values: str) -> None:
        super().__init__(*values)
        self.need = need


class RecordFormat(Trait):
    """The lowest version of the record's format whose readers understand this option."""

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
