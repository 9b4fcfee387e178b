"""The library's views on a brief socket are the service's own, at every version, under any rules."""

import json
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from spades.rules.options import VariantName
from spades.rules.presets import PRESETS, resolve
from spades.rules.refusals import Invalid
from tests.clients.running import run_in_node
from tests.clients.transcripts import transcripts, with_every_field
from tests.support.cards import any_options

pytestmark = pytest.mark.slow


def is_playable(rules):
    try:
        return resolve(**rules)
    except Invalid:
        return False


EVERY_GAME = [
    {"preset": preset, "variant": variant, "max_hands": 2}
    for preset in PRESETS
    for variant in get_args(VariantName)
]


def replay(folder, recorded):
    (folder / "transcripts.json").write_text(json.dumps(recorded))
    run_in_node("transcripts.test.mjs", TRANSCRIPTS=str(folder / "transcripts.json"))


@pytest.mark.parametrize(
    "rules", [*filter(is_playable, EVERY_GAME)], ids=lambda rules: f"{rules['preset']}-{rules['variant']}"
)
def test_in_every_preset_and_variant(app, tmp_path, rules):
    replay(tmp_path, transcripts(app, rules, seed=EVERY_GAME.index(rules)))


@settings(max_examples=10)
@given(any_options, st.integers(0, 1000))
def test_under_any_house_rules(app, tmp_path, rules, seed):
    assume(is_playable(rules))
    replay(tmp_path, transcripts(app, rules, seed))


def test_with_every_field_that_a_brief_update_can_have(app, tmp_path):
    replay(tmp_path, with_every_field(app))


def test_for_a_latecomer(app, tmp_path):
    recorded = transcripts(app, {"max_hands": 2}, seed=1, with_latecomer=True)
    sent = [line["sent"] for line in recorded[1]["transcript"]]
    assert any(message["type"] == "moves" and "turn" not in message for message in sent)
    replay(tmp_path, recorded)
