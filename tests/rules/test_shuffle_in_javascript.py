"""examples/verify-deals.mjs shares no code with the service: it follows docs/fair-deals.md."""

import subprocess

import msgspec
import pytest
from msgspec.structs import replace

from spades.rules.deck import DECKS
from spades.rules.presets import resolve
from spades.rules.shuffle import drawn_seat, shuffled_deal
from spades.rules.variant import variant_of
from spades.table.records.audit import Discrepancy, audit
from spades.table.records.record import record_of
from tests.support.cards import human, new_table, random_game
from tests.support.processes import ROOT


@pytest.mark.parametrize(
    ("deck", "variant"),
    [*((deck, "partnership") for deck in DECKS), ("standard", "three_player"), ("jokers", "three_player")],
)
def test_it_gets_the_same_deals_and_notices_other_entropy(tmp_path, deck, variant):
    rules = resolve("traditional", variant=variant, deck=deck, max_hands=3, target_score=2000, losing_score=0)
    seats = [human(0), human(1, entropy="Zoe\u0301 🂡"), human(2, entropy="7"), human(3)][
        : variant_of(rules).size
    ]
    preset = new_table(rules=rules, seed="another").game.hand.deal
    changes = list(random_game(new_table(seats, "5eed" * 16, (preset,), rules=rules), 1))
    hands = [change.finished_hand for change in changes if change.finished_hand]
    record = msgspec.json.encode(record_of(changes[-1].table, hands))

    def verdicts(content):
        (tmp_path / "game.json").write_bytes(content)
        command = ["node", ROOT / "examples" / "verify-deals.mjs", tmp_path / "game.json"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, [
            line.split()[-1] for line in done.stdout.splitlines() if line.startswith("hand")
        ]

    assert verdicts(record) == (0, ["skipped", "ok", "ok"])
    assert verdicts(record.replace(b'"entropy":"7"', b'"entropy":"8"')) == (
        1,
        ["skipped", "DIFFERENT", "DIFFERENT"],
    )


def test_it_checks_a_drawn_seat_and_a_redeal_as_the_audit_does(tmp_path):
    rules, entropy = resolve("street", max_hands=1, misdeal="no_spades_or_faces"), [""] * 4
    first_shuffles = replace(rules, misdeal="off")
    seed = next(
        seed
        for seed in map(str, range(1000))
        if shuffled_deal(rules, seed, entropy, 1) != shuffled_deal(first_shuffles, seed, entropy, 1)
        and drawn_seat(rules, seed, entropy)
    )
    *_, last = random_game(new_table(seed=seed, rules=rules), 1)
    record = record_of(last.table, [last.finished_hand])

    def output(record):
        (tmp_path / "game.json").write_bytes(msgspec.json.encode(record))
        command = ["node", ROOT / "examples" / "verify-deals.mjs", tmp_path / "game.json"]
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

    audit(record)
    assert output(record) == ["first seat: ok", "hand 1: ok"]
    not_redealt = replace(record, rules=record.rules | {"misdeal": "off"})
    not_drawn = replace(record, hands=[replace(record.hands[0], first_seat=0)])
    assert output(not_redealt) == ["first seat: ok", "hand 1: DIFFERENT"]
    assert output(not_drawn) == ["first seat: DIFFERENT", "hand 1: ok"]
    for forged, complaint in ((not_redealt, "the seed deals it"), (not_drawn, "first_seat")):
        with pytest.raises(Discrepancy, match=complaint):
            audit(forged)
