"""The options that a game is played under, their presets, and the combinations that can't be played."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import replace

from spades.rules.frozen import Frozen
from spades.rules.refusals import Fault, Invalid


class Rules(Frozen):
    """Resolved rules. The defaults are the standard game."""

    preset: str = "standard"
    # ending.py
    target_score: int = 500
    tie_break: Literal["extra_hand", "shared"] = "extra_hand"
    max_hands: int = 100
    losing_score: int | None = None
    # bidding.py and passing.py
    first_seat: Literal["fixed", "rotating"] = "fixed"
    bidding: Literal["free", "mirror", "whiz", "suicide"] = "free"
    min_team_bid: int = 0
    nil_allowed: bool = True
    blind_nil: Literal["off", "behind_100", "always"] = "off"
    blind_nil_pass: int = 0
    # deck.py and tricks.py
    deck: Literal["standard", "jokers", "jokers_deuces"] = "standard"
    spades_lead: Literal["after_ruff", "after_any_spade", "any_time"] = "after_ruff"
    # scoring.py
    bag_limit: int = 10
    bag_penalty: int = 100
    missed_contract: Literal["minus_bid", "zero"] = "minus_bid"
    ten_for_200: bool = False
    nil_points: int = 100
    blind_nil_points: int = 200
    failed_nil_tricks: Literal["count", "bags_only", "ignored"] = "count"


RANGES = {
    "target_score": (50, 2000),
    "max_hands": (1, 100),
    "losing_score": (-2000, -50),
    "min_team_bid": (0, 7),
    "blind_nil_pass": (0, 4),
    "bag_limit": (1, 20),
    "bag_penalty": (0, 500),
    "nil_points": (0, 500),
    "blind_nil_points": (0, 500),
}
STANDARD_TARGETS = (300, 500)

PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("standard"),
        Rules("custom"),
        Rules(
            "traditional",
            first_seat="rotating",
            spades_lead="after_any_spade",
            failed_nil_tricks="bags_only",
            blind_nil="behind_100",
            blind_nil_pass=2,
            losing_score=-200,
        ),
        Rules(
            "jokers",
            first_seat="rotating",
            deck="jokers",
            nil_allowed=False,
            min_team_bid=4,
            ten_for_200=True,
        ),
        Rules("whiz", first_seat="rotating", bidding="whiz"),
        Rules("mirror", first_seat="rotating", bidding="mirror"),
        Rules("suicide", first_seat="rotating", bidding="suicide", min_team_bid=4),
    )
}


def resolve(preset: str = "standard", **overrides: Any) -> Rules:
    """A preset with some options overridden; raises Invalid if they can't be played.

    >>> resolve("jokers", target_score=250).min_team_bid
    4
    """
    rules = replace(PRESETS[preset], **overrides)
    if faults := list(faults_in(rules)):
        raise Invalid(*faults)
    return rules


def faults_in(rules: Rules) -> Iterator[Fault]:
    for option, (low, high) in RANGES.items():
        value = getattr(rules, option)
        if value is not None and not low <= value <= high:
            yield Fault(f"rules.{option}", "integer", {"low": low, "high": high})
    low, high = STANDARD_TARGETS
    if rules.preset == "standard" and not low <= rules.target_score <= high:
        yield Fault("rules.target_score", "standard_target", {"low": low, "high": high})
    for one, other in _clashes(rules):
        yield Fault(f"rules.{one}", "clash", {"one": one, "other": other})
        yield Fault(f"rules.{other}", "clash", {"one": other, "other": one})


def _clashes(rules: Rules) -> Iterator[tuple[str, str]]:
    """Pairs of options that together could leave a player with no legal bid."""
    if rules.bidding in ("mirror", "whiz") and rules.min_team_bid:
        yield "bidding", "min_team_bid"
    if not rules.nil_allowed and rules.blind_nil != "off":
        yield "nil_allowed", "blind_nil"
    if not rules.nil_allowed and rules.bidding != "free":
        yield "nil_allowed", "bidding"
    if rules.blind_nil != "off" and rules.bidding == "mirror":
        yield "blind_nil", "bidding"
