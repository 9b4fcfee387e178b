"""The options that a game is played under, their presets, and the combinations that can't be played."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from spades.rules.frozen import Frozen
from spades.rules.refusals import Fault, refuse_any

VariantName = Literal["partnership", "solo", "three_player"]
TieBreak = Literal["extra_hand", "shared"]
FirstSeat = Literal["fixed", "rotating"]
Bidding = Literal["free", "mirror", "whiz", "suicide"]
BlindNilFor = Literal["off", "behind_100", "always"]
DeckName = Literal["standard", "jokers", "jokers_deuces"]
SpadesLead = Literal["after_ruff", "after_any_spade", "any_time"]
MissedContract = Literal["minus_bid", "zero"]
FailedNilTricks = Literal["count", "bags_only", "ignored"]
DoubleNil = Literal["separate", "joint"]


class Rules(Frozen):
    """Resolved rules. The defaults are the standard game."""

    preset: Annotated[str, "Picks the defaults. Each field beside it overrides one."] = "standard"
    # ending.py
    target_score: Annotated[int, "The score that wins. Under the `standard` preset it is 300 to 500."] = 500
    tie_break: Annotated[TieBreak, "On an exact tie at the end: play another hand, or share the win."] = (
        "extra_hand"
    )
    max_hands: Annotated[int, "After this hand the higher score wins, and a tie is shared."] = 100
    losing_score: Annotated[int | None, "The game ends when a team is at or below it. Send 0 for none."] = (
        None
    )
    # bidding.py and passing.py
    first_seat: Annotated[
        FirstSeat, "Whether seat 0 always bids and leads first, or that moves clockwise each hand."
    ] = "fixed"
    bidding: Annotated[
        Bidding, "`mirror`: your number of spades. `whiz`: that or nil. `suicide`: one partner bids nil."
    ] = "free"
    min_team_bid: Annotated[int, "The second partner must bring the contract up to this."] = 0
    nil_allowed: Annotated[bool, "If false, the lowest bid is 1."] = True
    blind_nil: Annotated[BlindNilFor, "Who may bid nil before seeing their cards."] = "off"
    blind_nil_pass: Annotated[
        int, "How many cards a blind nil passes to the partner, who passes as many back."
    ] = 0
    # deck.py and tricks.py
    deck: Annotated[
        DeckName, "`jokers` adds BJ and LJ as top spades; `jokers_deuces` puts 2D and 2S next below them."
    ] = "standard"
    spades_lead: Annotated[SpadesLead, "When a spade may be led."] = "after_ruff"
    # scoring.py
    bag_limit: Annotated[int, "How many bags bring the penalty."] = 10
    bag_penalty: Annotated[int, "What that many bags cost."] = 100
    missed_contract: Annotated[
        MissedContract, "Whether a missed contract costs ten times the bid, or scores nothing."
    ] = "minus_bid"
    ten_for_200: Annotated[bool, "Whether a contract of 10 or more scores 200 when made."] = False
    nil_points: Annotated[int, "What a nil wins or loses."] = 100
    blind_nil_points: Annotated[int, "What a blind nil wins or loses."] = 200
    failed_nil_tricks: Annotated[
        FailedNilTricks, "Whether a failed nil's tricks help the contract, are only bags, or are ignored."
    ] = "count"
    # Generated constructors take their order from here, so a new option goes at the end.
    variant: Annotated[
        VariantName, "`solo`: four players, each alone. `three_player`: three, each alone."
    ] = "partnership"
    nil_pass: Annotated[int, "How many cards are exchanged after a nil that was not blind."] = 0
    double_nil: Annotated[DoubleNil, "`joint`: two partners' nils are both made, or both fail."] = "separate"


# What 1.0 did not have. A game that leaves them at their defaults looks to a client of 1.0 as it always did.
NEWER_OPTIONS = ("variant", "nil_pass", "double_nil")


RANGES = {
    "target_score": (50, 2000),
    "max_hands": (1, 100),
    "losing_score": (-2000, 0),
    "min_team_bid": (0, 7),
    "blind_nil_pass": (0, 4),
    "bag_limit": (1, 20),
    "bag_penalty": (0, 500),
    "nil_points": (0, 500),
    "blind_nil_points": (0, 500),
    "nil_pass": (0, 4),
}
STANDARD_TARGETS = (300, 500)
HIGHEST_LOSING_SCORE = -50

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
    rules = replace(rules, losing_score=rules.losing_score or None)
    if rules.variant != "partnership" and "blind_nil_pass" not in overrides:
        rules = replace(rules, blind_nil_pass=0)
    refuse_any(faults_in(rules))
    return rules


def faults_in(rules: Rules) -> Iterator[Fault]:
    for option, (low, high) in RANGES.items():
        value = getattr(rules, option)
        if value is not None and not low <= value <= high:
            yield Fault(f"rules.{option}", "integer", {"low": low, "high": high})
    if rules.losing_score is not None and rules.losing_score > HIGHEST_LOSING_SCORE:
        yield Fault("rules.losing_score", "losing_score", {"high": HIGHEST_LOSING_SCORE})
    low, high = STANDARD_TARGETS
    if rules.preset == "standard" and not low <= rules.target_score <= high:
        yield Fault("rules.target_score", "standard_target", {"low": low, "high": high})
    for one, other in _clashes(rules):
        yield Fault(f"rules.{one}", "clash", {"one": one, "other": other})
        yield Fault(f"rules.{other}", "clash", {"one": other, "other": one})
    for option in _needing_a_partner(rules) if rules.variant != "partnership" else ():
        for field in ("variant", option):
            yield Fault(f"rules.{field}", "needs_partner", {"option": option, "variant": rules.variant})


def newer_options_in(rules: Rules) -> list[str]:
    return [name for name in NEWER_OPTIONS if getattr(rules, name) != getattr(PRESETS["standard"], name)]


def _needing_a_partner(rules: Rules) -> Iterator[str]:
    if rules.bidding == "suicide":
        yield "bidding"
    if rules.double_nil == "joint":
        yield "double_nil"
    yield from (option for option in ("blind_nil_pass", "nil_pass") if getattr(rules, option))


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
