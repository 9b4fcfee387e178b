import json

import pytest
from click.testing import CliRunner

from spades.cli.review import review
from spades.rules.moves import Bid
from spades.rules.presets import resolve
from spades.table.coaching.findings import Decision, Review
from spades.table.seat import Bot, Person
from tests.cli.test_verify import changed, recorded
from tests.support.cards import human, new_table, random_game
from tests.support.client import ok
from tests.support.coach import WHY


def record_of_game(seats, **rules):
    changes = list(random_game(new_table(seats, rules=resolve(max_hands=2, **rules)), 1))
    return recorded(changes[-1].table, [change.finished_hand for change in changes if change.finished_hand])


@pytest.fixture(scope="module")
def record():
    return record_of_game([Person("Zoé\x1b[2J"), Bot(), human(2)], variant="three_player")


@pytest.fixture
def no_search(monkeypatch):
    decisions = (Decision(None, 0, 0, 0), Decision(2, "5C", "2C", 1, WHY), Decision(7, "QD", "KS", 31, WHY))
    monkeypatch.setattr(
        "spades.coach.review.review_hand", lambda _, subject, chosen: Review(subject, decisions)
    )


def run(content, *options):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    return CliRunner().invoke(review, ["-", *options], input=raw, catch_exceptions=False)


def headings(result):
    return [line.partition(":")[0] for line in result.stdout.splitlines() if line.startswith("Hand")]


def test_it_prints_each_flag_with_its_reason_and_the_total(record, no_search):
    result = run(record, "--seat", "2", "--hand", "2")
    assert result.stdout.splitlines()[:-2] == [
        "Hand 2, seat 2 (P2): 32 points lost in 3 decisions",
        "  Trick 7: QD, mistake, 31 points behind KS",
        "      On average, trumping with the king of spades makes your contract in about 91% of deals; "
        "discarding the queen of diamonds, in 62%.",
        "",
        "Seat 2, 1 hand: 32 points lost in 3 decisions",
    ]
    assert "Reviewing" in result.stderr
    everything = run(record, "--all", "--language", "FR").stdout
    assert all(each in everything for each in ("Bid nil, best\n", "good, 1 point behind 2C", "En moyenne"))


def test_it_reviews_the_people_unless_told_which_seats(record, no_search):
    assert headings(run(record)) == [
        f"Hand {n}, seat {who}" for n in (1, 2) for who in ("0 (Zoé?[2J)", "2 (P2)")
    ]
    assert headings(run(record, "--seat", "1", "--seat", "1", "--hand", "1")) == ["Hand 1, seat 1 (Bot 2)"]


def test_a_record_is_read_however_an_editor_saved_it(record, no_search):
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert run(text.encode("utf-16")).stdout == run(record).stdout != ""


def test_what_cannot_be_reviewed_gets_a_message_that_names_the_cause(record):
    for result, status, words in [
        (run(b"{}"), 2, "not the record of a game"),
        (run(changed(record, ("hands", 0, "tricks", 0, "plays", 0, "card"), "ZZ")), 1, "hand 1, trick 1"),
        (run(record, "--hand", "3"), 2, "the last finished hand is 2"),
        (run(record, "--seat", "3"), 2, "seats are 0 to 2"),
        (run(recorded(new_table(), [])), 1, "no finished hand"),
        (run(record_of_game([Bot()] * 4)), 1, "--seat"),
    ]:
        assert (result.exit_code, words in result.stderr, result.stdout) == (status, True, ""), words


def test_with_its_events_a_bots_moves_for_a_person_are_left_out(app, monkeypatch):
    game, asked = app.create(rules={"max_hands": 1}), []
    bid = game.step()["seats"][0]["bid"]
    ok(game.autopilot(0, True))
    while "result" not in (table := game.table()):
        app.attend(game) if table["turn"] == 0 else game.step()
    monkeypatch.setattr(
        "spades.coach.review.review_hand",
        lambda _, subject, chosen: asked.append(chosen) or Review(subject, ()),
    )
    record = ok(game.get("/record?with=events"))
    results = [run(each, "--seat", "0") for each in (record, ok(game.get("/record")))]
    assert [(each.exit_code, "has no events" in each.stdout) for each in results] == [(0, False), (0, True)]
    assert asked == [{Bid(bid)}, None]
    assert "events are damaged" in run(record | {"events": [{"type": "bid_made"}]}).output
