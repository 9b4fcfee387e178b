"""The options that a game is played under. The schemas, the checks and the tests follow from these."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal, TypeVar, get_args, get_type_hints

from spades.rules.frozen import Frozen
from spades.rules.traits import Between, ForPartners, Need, Needs, NotWith, Option, RecordFormat, Trait

VariantName = Literal["partnership", "solo", "three_player"]
BlindFor = Literal["off", "behind_100", "always"]


class Rules(Frozen, omit_defaults=True):
    """Resolved rules. The defaults are the standard game.

    Generated constructors take their order from here, so a new option goes at the end.
    """

    preset: Annotated[str, "Picks the defaults. Each field beside it overrides one."] = "standard"
    target_score: Annotated[
        int, Between(50, 2000), "The score that wins. Under the `standard` preset it is 300 to 500."
    ] = 500
    tie_break: Annotated[
        Literal["extra_hand", "shared"], "On an exact tie at the end: play another hand, or share the win."
    ] = "extra_hand"
    max_hands: Annotated[
        int, Between(1, 100), "After this hand the higher score wins, and a tie is shared."
    ] = 100
    losing_score: Annotated[
        int | None, Between(-2000, 0), "The game ends when a team is at or below it. Send 0 for none."
    ] = None
    first_seat: Annotated[
        Literal["fixed", "rotating", "drawn"],
        RecordFormat(3, "drawn"),
        "Who bids and leads first: seat 0; or a seat that moves clockwise each hand, from 0 or by lot.",
    ] = "fixed"
    bidding: Annotated[
        Literal["free", "mirror", "whiz", "suicide"],
        ForPartners("suicide"),
        "`mirror`: your number of spades. `whiz`: that or nil. `suicide`: one partner bids nil.",
    ] = "free"
    min_team_bid: Annotated[
        int,
        Between(0, 7),
        NotWith("bidding", "mirror", "whiz"),
        "The second partner must bring the contract up to this.",
    ] = 0
    nil_allowed: Annotated[
        bool, NotWith("blind_nil"), NotWith("bidding"), "If false, the lowest bid is 1."
    ] = True
    blind_nil: Annotated[
        BlindFor, NotWith("bidding", "mirror"), "Who may bid nil before seeing their cards."
    ] = "off"
    blind_nil_pass: Annotated[
        int,
        Between(0, 4),
        ForPartners(),
        "How many cards a blind nil passes to the partner, who passes as many back.",
    ] = 0
    deck: Annotated[
        Literal["standard", "jokers", "jokers_deuces", "joker_joker_deuce"],
        RecordFormat(3, "joker_joker_deuce"),
        "`jokers` adds BJ and LJ as top spades. Next below them, `jokers_deuces` puts 2D and 2S, and "
        "`joker_joker_deuce` puts 2S.",
    ] = "standard"
    spades_lead: Annotated[
        Literal["after_ruff", "after_any_spade", "any_time"], "When a spade may be led."
    ] = "after_ruff"
    bag_limit: Annotated[int, Between(1, 20), "How many bags bring the penalty."] = 10
    bag_penalty: Annotated[int, Between(0, 500), "What that many bags cost."] = 100
    missed_contract: Annotated[
        Literal["minus_bid", "zero"], "Whether a missed contract costs ten times the bid, or scores nothing."
    ] = "minus_bid"
    ten_for_200: Annotated[bool, "Whether a contract of 10 or more scores 200 when made."] = False
    nil_points: Annotated[
        int, Between(0, 500), "What a nil wins or loses. With 0, a bid of 0 is just zero."
    ] = 100
    blind_nil_points: Annotated[int, Between(0, 500), "What a blind nil wins or loses."] = 200
    failed_nil_tricks: Annotated[
        Literal["count", "bags_only", "ignored"],
        "Whether a failed nil's tricks help the contract, are only bags, or are ignored.",
    ] = "count"
    variant: Annotated[
        VariantName,
        Needs("solo", "solo"),
        Needs("three_player", "three_player"),
        RecordFormat(2),
        "`solo`: four players, each alone. `three_player`: three, each alone.",
    ] = "partnership"
    nil_pass: Annotated[
        int,
        Between(0, 4),
        ForPartners(),
        Needs("nil_pass"),
        RecordFormat(2),
        "How many cards are exchanged after a nil that was not blind.",
    ] = 0
    double_nil: Annotated[
        Literal["separate", "joint"],
        ForPartners("joint"),
        RecordFormat(2),
        "`joint`: two partners' nils are both made, or both fail.",
    ] = "separate"
    first_hand: Annotated[
        Literal["bid", "unbid"],
        Needs("unbid_hand"),
        RecordFormat(3),
        "`unbid`: hand 1 has no bidding, and each trick scores 10.",
    ] = "bid"
    blind_bid: Annotated[
        BlindFor,
        NotWith("bidding"),
        Needs("blind_bid"),
        RecordFormat(3),
        "Who may name their team's whole contract unseen, for double stakes.",
    ] = "off"
    blind_bid_min: Annotated[
        int, Between(4, 10), "The lowest blind bid, unless `min_team_bid` is higher."
    ] = 6
    cap_team_bid: Annotated[
        bool,
        NotWith("bidding", "mirror", "whiz"),
        RecordFormat(3),
        "If true, two partners' bids may not add up to more than the hand's tricks.",
    ] = False
    points_per_bag: Annotated[int, Between(-1, 1), RecordFormat(3), "What each bag scores at once."] = 1
    sets_to_lose: Annotated[
        int,
        Between(0, 5),
        ForPartners(),
        RecordFormat(3),
        "A team that has missed this many contracts loses; 0 for no limit.",
    ] = 0
    boston: Annotated[
        Literal["off", "taken", "bid"],
        RecordFormat(3),
        "`taken`: a team that takes every trick wins the game. `bid`: only if that was its contract.",
    ] = "off"
    misdeal: Annotated[
        Literal["off", "no_spades", "no_spades_or_faces"],
        RecordFormat(3),
        "A shuffle that gives anyone such a hand is never dealt. Faces are jacks, queens, kings and aces.",
    ] = "off"

    def scores_as_nil(self, stake: int) -> bool:
        """With nothing at stake, a bid of 0 is just zero."""
        return stake > 0


def _declared() -> Iterator[Option]:
    for name, hint in get_type_hints(Rules, include_extras=True).items():
        kind, *traits, about = get_args(hint)
        yield Option(name, kind, getattr(Rules(), name), tuple(traits), about)


OPTIONS = {option.name: option for option in _declared()}
T = TypeVar("T", bound=Trait)


def traits_of(rules: Rules, kind: type[T]) -> Iterator[tuple[str, T]]:
    """Each trait of this kind that applies under these rules, with the name of its option."""
    for name, option in OPTIONS.items():
        for trait in option.declares(kind):
            if trait.applies_to(getattr(rules, name), option.standard):
                yield name, trait


@lru_cache(maxsize=256)  # every view shows them
def needs_of(rules: Rules) -> tuple[Need, ...]:
    """What a client must know beyond the standard game.

    >>> needs_of(Rules(variant="solo", first_hand="unbid", boston="taken"))
    ('solo', 'unbid_hand')
    """
    found = {trait.need for _, trait in traits_of(rules, Needs)}
    return tuple(need for need in get_args(Need) if need in found)


def record_format_of(rules: Rules) -> int:
    return max((trait.version for _, trait in traits_of(rules, RecordFormat)), default=1)
