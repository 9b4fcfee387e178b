import copy
import json
import unicodedata
from functools import reduce
from operator import getitem
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest
from click.testing import CliRunner

from spades.cli.verify import verify
from spades.rules.presets import resolve
from spades.table.play import resigning
from spades.table.records.record import record_of
from spades.table.seat import Person
from tests.support.cards import NOW, human, new_table, random_game
from tests.support.client import HUMAN, ok


def recorded(table, hands):
    return json.loads(msgspec.json.encode(record_of(table, hands)))


@pytest.fixture(scope="module")
def changes():
    seats = [Person("Zoé", entropy="crème brûlée"), human(1), human(2, entropy="7"), human(3)]
    rules = resolve("traditional", blind_nil="always", max_hands=2, losing_score=-2000)
    return list(random_game(new_table(seats, rules=rules), 2))


@pytest.fixture
def record(changes):
    return recorded(changes[-1].table, [change.finished_hand for change in changes if change.finished_hand])


def run(content):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    result = CliRunner().invoke(verify, ["-"], input=raw, catch_exceptions=False)
    return result.exit_code, result.output


def places(value, path=()):
    """The path of every single value in a document."""
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, name))
    else:
        yield path, value


def changed(record, path, value):
    edited = inner = copy.deepcopy(record)
    for name in path[:-1]:
        inner = inner[name]
    inner[path[-1]] = value
    return edited


def test_a_true_record_is_passed_with_what_was_checked(record):
    status, output = run(record)
    assert status == 0
    assert "2 finished hands" in output
    assert record["seed_hash"] in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_is_read_however_an_editor_saved_it(record, encoding):
    text = json.dumps(record, indent="\t", ensure_ascii=False, sort_keys=True).replace("\n", "\r\n") + "\r\n"
    assert run(text.encode(encoding)) == run(record)


def test_what_an_editor_has_spoilt_is_named(record):
    status, output = run(json.dumps(record, ensure_ascii=False).encode("cp1252"))
    assert (status, "UTF-8 or UTF-16" in output) == (2, True)
    status, output = run(changed(record, ("hands", 0, "number"), 1.0))
    assert (status, "Expected `int`, got `float` - at `$.hands[0].number`" in output) == (2, True)


def test_respelt_accents_change_nothing(record):
    text = unicodedata.normalize("NFD", json.dumps(record, ensure_ascii=False))
    assert run(text.encode()) == run(record)
    assert run(changed(record, ("seats", 0, "entropy"), "\ud800"))[0] == 2


def test_any_one_changed_card_seat_bid_or_figure_of_a_hand_fails(record):
    assert record["hands"][0]["passes"]
    for path, value in places(record["hands"][0], ("hands", 0)):
        other = value + 1 if isinstance(value, int) else "KS" if value == "AS" else "AS"
        status, output = run(changed(record, path, other))
        assert (status, output[:13]) == (1, "Wrong: hand 1"), path


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("seed",), "another", "the seed's SHA-256"),
        (("seed",), None, "a seed exactly when"),
        (("seats", 2, "entropy"), "8", "hand 1: seat 0 is shown with"),
        (("hands", 1, "teams", 0, "score"), 9999, "hand 2, teams[0], score: the record has 9999"),
        (("result", "reason"), "resigned", "result, reason"),
        (("rules", "bag_limit"), 0, "rules.bag_limit"),
        (("rules", "deck"), "\x1b[2J", "rules: "),
        (("hands",), [], "result: "),
    ],
)
def test_the_first_thing_that_is_wrong_is_named(record, path, value, named):
    status, output = run(changed(record, path, value))
    assert status == 1
    assert named in output
    assert "\x1b" not in output


@pytest.mark.parametrize("name", ["scored-by-1.2", "across-the-upgrade"])
def test_hands_whose_zeros_an_earlier_release_scored_as_nils_pass_and_are_named(name):
    record = json.loads((Path(__file__).parent / "records" / f"{name}.json").read_text())
    status, output = run(record)
    assert (status, "Hand 1 was scored as before release 1.3" in output) == (0, True)
    assert ("Hand 2 was" in output) == (name == "scored-by-1.2")
    for field in ("contract_points", "bags", "score"):
        assert run(changed(record, ("hands", 0, "teams", 0, field), 7))[0] == 1


def test_a_game_in_progress_is_checked_as_far_as_it_can_be_and_says_so(changes):
    record = recorded(changes[25].table, [])
    status, output = run(record)
    assert (status, "Not checked: the shuffle" in output) == (0, True)
    twice = changed(
        record, ("unfinished_hand", "plays", 5, "card"), record["unfinished_hand"]["plays"][0]["card"]
    )
    assert run(twice)[0] == 1


def test_a_preset_deal_is_said_to_be_unchecked_and_stays_secret_if_the_game_is_resigned(changes):
    table = new_table(deals=(changes[0].table.game.hand.deal,))
    record = recorded(resigning.resign(resigning.resign(table, 0, NOW).table, 2, NOW).table, [])
    assert "deal" not in record["unfinished_hand"]
    status, output = run(record)
    assert (status, "creator fixed them" in output) == (0, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x81", "not JSON"),
        (b"[" * 100_000, "deeper nesting"),
        (b'{"code": "unauthorized"}', "not the record of a game"),
        (b'{"format": "spades-record", "format_version": 99}', "Upgrade spades"),
        (b'{"format": "spades-record", "format_version": 1}', "damaged"),
        (b" " * (16 * 1024 * 1024 + 1), "over 16 MiB"),
    ],
    ids=range(7),
)
def test_another_file_is_refused_with_a_clear_message(content, said):
    status, output = run(content)
    assert status == 2
    assert said in output


@pytest.mark.parametrize(
    ("path", "grow", "said"),
    [
        (("seats", 0, "entropy"), lambda _: "a" + "\u0315\u0300" * 45_000, "64 characters of entropy"),
        (("seats", 0, "entropy"), lambda _: "é" * 65, "64 characters of entropy"),
        (("seed",), lambda _: "0" * 65, "64 characters of seed"),
        (("hands",), lambda hands: hands * 51, "100 hands"),
        (("hands", 0, "tricks"), lambda tricks: tricks * 2, "17 tricks"),
        (("hands", 0, "tricks", 0, "plays"), lambda plays: plays * 2, "52 plays"),
    ],
)
def test_a_record_past_the_apis_limits_is_refused_before_it_is_replayed(
    record, monkeypatch, path, grow, said
):
    monkeypatch.delattr("spades.cli.verify.audit")
    status, output = run(changed(record, path, grow(reduce(getitem, path, record))))
    assert (status, said in output) == (2, True)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_longest_entropy_passes_however_its_accents_are_spelt(form):
    table = new_table([human(seat, entropy="ᾂ" * 64) for seat in range(4)])
    record = recorded(resigning.resign(resigning.resign(table, 0, NOW).table, 2, NOW).table, [])
    assert run(unicodedata.normalize(form, json.dumps(record, ensure_ascii=False)).encode())[0] == 0


@pytest.mark.parametrize("step", ["read_record", "audit"])
def test_running_out_of_memory_is_not_a_verdict_on_the_game(record, step):
    with patch(f"spades.cli.verify.{step}", side_effect=MemoryError):
        status, output = run(record)
    assert (status, "Memory ran out" in output) == (2, True)


def test_a_served_record_is_ascii_so_that_no_shell_can_spoil_it(app):
    zoe = HUMAN | {"name": "Zoé", "entropy": "crème \\é 🂡"}
    game = app.create([zoe, HUMAN, HUMAN, HUMAN], app.key, metadata={"où": "ici"})
    game.resign()
    served = game.get("/record?with=events", app.key)
    assert (ok(served)["seats"][0]["entropy"], ok(served)["metadata"]) == (zoe["entropy"], {"où": "ici"})
    # What Windows PowerShell's `>` does with a program's output.
    assert run(served.content.decode("cp437").encode("utf-16"))[0] == 0
    assert served.content.isascii()
