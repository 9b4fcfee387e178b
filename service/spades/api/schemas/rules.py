"""The house rules, as a request sends them and as a table shows them. Both derive from `Rules`."""

from typing import Any, get_args, get_type_hints

from spades.api.schemas.described import Described, flag, integer, text
from spades.api.schemas.fields import Choice, Flag, Request, Whole
from spades.rules.options import PRESETS, RANGES, Rules

_ABOUT = {
    "preset": "Picks the defaults. Each field beside it overrides one.",
    "target_score": "The score that wins. Under the `standard` preset it is 300 to 500.",
    "tie_break": "On an exact tie at the end: play another hand, or share the win.",
    "max_hands": "After this hand the higher score wins, and a tie is shared.",
    "losing_score": "A team at or below this score loses.",
    "first_seat": "Whether seat 0 always bids and leads first, or that moves clockwise each hand.",
    "bidding": "`mirror`: your number of spades. `whiz`: that or nil. `suicide`: one partner bids nil.",
    "min_team_bid": "The second partner must bring the contract up to this.",
    "nil_allowed": "If false, the lowest bid is 1.",
    "blind_nil": "Who may bid nil before seeing their cards.",
    "blind_nil_pass": "How many cards a blind nil passes to the partner, who passes as many back.",
    "deck": "`jokers` adds BJ and LJ as top spades; `jokers_deuces` puts 2D and 2S next below them.",
    "spades_lead": "When a spade may be led.",
    "bag_limit": "How many bags bring the penalty.",
    "bag_penalty": "What that many bags cost.",
    "missed_contract": "Whether a missed contract costs ten times the bid, or scores nothing.",
    "ten_for_200": "Whether a contract of 10 or more scores 200 when made.",
    "nil_points": "What a nil wins or loses.",
    "blind_nil_points": "What a blind nil wins or loses.",
    "failed_nil_tricks": "Whether a failed nil's tricks help the contract, are only bags, or are ignored.",
}
_TYPES = get_type_hints(Rules)


def _choices(option: str) -> tuple[str, ...]:
    return tuple(PRESETS) if option == "preset" else get_args(_TYPES[option])


def _sent(option: str, about: str) -> Any:
    if option in RANGES:
        return Whole(*RANGES[option], about)
    return Flag(about) if _TYPES[option] is bool else Choice(_choices(option), about)


def _shown(option: str, about: str) -> Any:
    if option in RANGES:
        return integer(about, required=getattr(Rules(), option) is not None)
    return flag(about) if _TYPES[option] is bool else text(about, values=_choices(option))


RulesRequest: Any = Request.from_dict(
    {name: _sent(name, about) for name, about in _ABOUT.items()}, name="RulesRequest"
)
ResolvedRules: Any = Described.from_dict(
    {name: _shown(name, about) for name, about in _ABOUT.items()}, name="Rules"
)
