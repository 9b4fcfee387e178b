"""The presets, and turning one with its overrides into rules that can be played."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from spades.rules.options import OPTIONS, Rules, VariantName, traits_of
from spades.rules.refusals import Fault, Invalid, refuse_any
from spades.rules.traits import ForPartners, NotWith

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
        Rules(
            "street",
            target_score=350,
            first_seat="drawn",
            deck="joker_joker_deuce",
            nil_points=0,
            min_team_bid=4,
            cap_team_bid=True,
            ten_for_200=True,
            first_hand="unbid",
            blind_bid="behind_100",
            points_per_bag=0,
            sets_to_lose=3,
            boston="bid",
            misdeal="no_spades",
        ),
    )
}


def resolve(preset: str = "standard", **overrides: Any) -> Rules:
    """A preset with some options overridden; raises Invalid if they can't be played.

    >>> resolve("jokers", target_score=250).min_team_bid
    4
    """
    chosen = PRESETS[preset]
    if overrides.get("variant", "partnership") != "partnership":
        dropped = (name for name, trait in traits_of(chosen, ForPartners) if not trait.values)
        chosen = replace(chosen, **{name: OPTIONS[name].standard for name in dropped})
    rules = replace(chosen, **overrides)
    rules = replace(rules, losing_score=rules.losing_score or None)
    refuse_any(faults_in(rules))
    return rules


def presets_for(variant: VariantName) -> Iterator[Rules]:
    """Each preset that can be played in this variant, as it is played there."""
    for name in PRESETS:
        with suppress(Invalid):
            yield resolve(name, variant=variant)


def faults_in(rules: Rules) -> Iterator[Fault]:
    for name, option in OPTIONS.items():
        value, within = getattr(rules, name), option.range
        if within and value is not None and not within.low <= value <= within.high:
            yield Fault(f"rules.{name}", "integer", within._asdict())
    if rules.losing_score is not None and rules.losing_score > HIGHEST_LOSING_SCORE:
        yield Fault("rules.losing_score", "losing_score", {"high": HIGHEST_LOSING_SCORE})
    low, high = STANDARD_TARGETS
    if rules.preset == "standard" and not low <= rules.target_score <= high:
        yield Fault("rules.target_score", "standard_target", {"low": low, "high": high})
    for name, clash in traits_of(rules, NotWith):
        if clash.others.applies_to(getattr(rules, clash.other), OPTIONS[clash.other].standard):
            for one, other in ((name, clash.other), (clash.other, name)):
                yield Fault(f"rules.{one}", "clash", {"one": one, "other": other})
    for name, _ in traits_of(rules, ForPartners) if rules.variant != "partnership" else ():
        for field in ("variant", name):
            yield Fault(f"rules.{field}", "needs_partner", {"option": name, "variant": rules.variant})
