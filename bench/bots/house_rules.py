"""The rules that the networks are fitted under: often the standard ones, and enough of all the others."""

from contextlib import suppress
from typing import NamedTuple

from spades.rules.presets import resolve
from spades.rules.refusals import Invalid

PRESETS = ("standard",) * 9 + (
    "traditional",
    "traditional",
    "jokers",
    "whiz",
    "mirror",
    "suicide",
    "street",
    "street",
)
# Under house rules, each of these is changed with the chance beside it.
HOUSE_RULES = {
    "blind_nil": (0.5, ("always",)),
    "blind_nil_pass": (0.8, (0, 1, 2, 2, 3, 4)),
    "blind_nil_points": (0.2, (0, 100, 300, 400)),
    "nil_pass": (0.35, (1, 2, 3, 4)),
    "nil_points": (0.25, (0, 50, 50, 150, 200)),
    "double_nil": (0.2, ("joint",)),
    "failed_nil_tricks": (0.3, ("bags_only", "ignored")),
    "missed_contract": (0.15, ("zero",)),
    "bag_penalty": (0.35, (0, 0, 250)),
    "blind_bid": (0.2, ("always",)),
    "blind_bid_min": (0.2, (4, 5, 7)),
    "points_per_bag": (0.1, (0, -1)),
    "min_team_bid": (0.05, (2, 3, 4, 5)),
}


class Mix(NamedTuple):
    variants: tuple
    presets: tuple = PRESETS


def any_rules(mix, rng):
    variant, house = pick(mix.variants, rng), rng.random() < 0.4
    while True:
        changes = {
            option: pick(values, rng)
            for option, (chance, values) in HOUSE_RULES.items()
            if house and rng.random() < chance
        }
        with suppress(Invalid):
            return resolve(pick(mix.presets, rng), variant=variant, **changes)


def pick(values, rng):
    return values[rng.integers(len(values))]
