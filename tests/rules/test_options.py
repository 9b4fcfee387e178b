import pytest
from msgspec.structs import asdict

from spades.rules.options import Rules
from spades.rules.presets import PRESETS, resolve
from spades.rules.refusals import Invalid


@pytest.mark.parametrize(
    ("preset", "differences"),
    [
        ("standard", ""),
        ("custom", ""),
        (
            "traditional",
            "losing_score=-200 first_seat=rotating blind_nil=behind_100 blind_nil_pass=2 "
            "spades_lead=after_any_spade failed_nil_tricks=bags_only",
        ),
        ("jokers", "first_seat=rotating min_team_bid=4 nil_allowed=False deck=jokers ten_for_200=True"),
        ("whiz", "first_seat=rotating bidding=whiz"),
        ("mirror", "first_seat=rotating bidding=mirror"),
        ("suicide", "first_seat=rotating bidding=suicide min_team_bid=4"),
    ],
)
def test_how_each_preset_differs_from_the_standard_rules(preset, differences):
    differing = asdict(resolve(preset)).items() - asdict(Rules(preset)).items()
    assert {f"{name}={value}" for name, value in differing} == set(differences.split())


def test_a_field_beside_a_preset_overrides_it_and_leaves_the_preset_alone():
    assert resolve("jokers", min_team_bid=2).min_team_bid == 2
    assert PRESETS["jokers"].min_team_bid == 4


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({"target_score": 299}, "target_score"),
        ({"target_score": 501}, "target_score"),
        ({"preset": "custom", "target_score": 49}, "target_score"),
        ({"bidding": "mirror", "min_team_bid": 1}, "bidding min_team_bid"),
        ({"preset": "jokers", "nil_allowed": True, "bidding": "whiz"}, "bidding min_team_bid"),
        ({"preset": "traditional", "nil_allowed": False}, "nil_allowed blind_nil"),
        ({"preset": "suicide", "nil_allowed": False}, "nil_allowed bidding"),
        ({"preset": "mirror", "blind_nil": "always"}, "blind_nil bidding"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_their_fields_named(options, fields):
    with pytest.raises(Invalid) as refusal:
        resolve(**options)
    assert {fault.field for fault in refusal.value.faults} == {f"rules.{field}" for field in fields.split()}
