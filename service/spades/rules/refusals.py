"""Why a move is refused. The words for each, in every language, are in api/locales."""

from collections.abc import Iterable, Iterator, Sized
from typing import Any, ClassVar

from spades.rules.frozen import Frozen


class Refusal(Exception):
    """`code` is what clients switch on; `why` picks among its explanations, and `facts` fill them in."""

    code: ClassVar[str]

    def __init__(self, why: str = "detail", **facts: Any) -> None:
        super().__init__(self.code, why, facts)
        self.why = why
        self.facts = facts


class Fault(Frozen):
    """What is wrong with one field of a request."""

    field: str
    why: str
    facts: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)


class Invalid(Refusal):
    code = "validation_failed"

    def __init__(self, *faults: Fault) -> None:
        super().__init__()
        self.faults = faults


def refuse_any(faults: Iterable[Fault]) -> None:
    if found := list(faults):
        raise Invalid(*found)


def wrong_length(field: str, items: Sized, count: int) -> Iterator[Fault]:
    if len(items) != count:
        yield Fault(field, "list_exact", {"count": count})


def clash(why: str, *fields: str, **facts: Any) -> list[Fault]:
    """The same fault in each of the fields that can't go together."""
    return [Fault(field, why, facts) for field in fields]


def too_high(field: str, number: int, high: int) -> Iterator[Fault]:
    if number > high:
        yield Fault(field, "integer", {"low": 0, "high": high})


class GameOver(Refusal):
    code = "game_finished"


class WrongPhase(Refusal):
    code = "wrong_phase"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class IllegalBid(Refusal):
    code = "illegal_bid"


class CardNotInHand(Refusal):
    code = "card_not_in_hand"


class MustFollowSuit(Refusal):
    code = "must_follow_suit"


class SpadesNotBroken(Refusal):
    code = "spades_not_broken"
