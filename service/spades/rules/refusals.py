"""Why a move is refused. The words for each, in every language, are in api/locales."""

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
