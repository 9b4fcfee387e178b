import hashlib
import json

import pytest
from click.testing import CliRunner

from spades.cli.verify import verify
from spades.rules.presets import PRESETS
from tests.support.cards import cards_in
from tests.support.client import CALLS, HUMAN, OPEN, ok, refused, wrong_fields


def all_that_is_shown(game, token):
    texts = [
        game.get(tail, token).text
        for tail in ("", "/view", "/hint", "/events", "/hands", "/hands/1", "/record")
    ]
    with game.client.stream(game.path + "/stream", game.tokens.get(token, token)) as updates:
        return "".join(texts) + json.dumps(next(updates))


def test_before_a_blind_nil_is_decided_no_call_shows_that_hand(app):
    game = app.create(token=app.key, rules={"blind_nil": "always"})
    view = game.view()
    assert (view["action"], view["hand"], view["legal_bids"]) == ("blind_nil", [], [])
    shown = [all_that_is_shown(game, token) for token in (0, 1, game.host, game.spectator)]
    shown += [
        game.post(tail, body).text
        for tail, body in (("/plays", {"card": "AS"}), ("/passes", {"cards": ["AS"]}), ("/bids", {"bid": 13}))
    ]
    assert not cards_in("".join(shown))
    assert ok(game.get("/view?seat=0", app.key))["hand"] == []
    assert len(ok(game.post("/blind-nil", {"accept": False}))["hand"]) == 13


def test_passed_cards_are_seen_by_the_two_partners_alone(app):
    game = app.create(rules={"blind_nil": "always", "blind_nil_pass": 2})
    assert ok(game.post("/blind-nil", {"accept": True}))["seats"][0]["blind_nil"]
    for seat in (1, 2, 3):
        if seat != 2:
            ok(game.post("/blind-nil", {"accept": False}, seat))
        view = ok(game.post("/bids", {"bid": 4}, seat))
    assert (view["status"], view["turn"], view["action"]) == ("passing", 0, "pass")
    given = game.view()["hand"][:2]
    assert wrong_fields(game.post("/passes", {"cards": given[:1]})) == {"cards"}
    assert ok(game.post("/passes", {"cards": given}))["passed_cards"] == given
    returned = game.step()["passed_cards"]
    assert (game.view(2)["received_cards"], game.view(0)["received_cards"]) == (given, returned)
    for token in (1, 3, game.host, game.spectator):
        assert not cards_in(all_that_is_shown(game, token)) & {*given, *returned}


@pytest.mark.parametrize("preset", PRESETS)
def test_following_the_hints_plays_any_preset_and_its_record_verifies(app, preset):
    game = app.create(rules={"preset": preset, "max_hands": 1})
    table = game.table()
    while table["status"] != "finished":
        hint = ok(game.get("/hint", table["turn"]))
        assert hint.pop("reason").endswith(".")
        table = ok(game.post(CALLS[table["action"]], hint, table["turn"]))
    assert CliRunner().invoke(verify, ["-"], input=game.get("/record").content).exit_code == 0


def test_a_hint_is_for_your_turn_and_in_your_language(app):
    game = app.create()
    refused(game.get("/hint", 1), 409, "not_your_turn")
    english, french = (ok(game.get("/hint", headers={"Accept-Language": each})) for each in ("en", "fr"))
    assert english["bid"] == french["bid"]
    assert english["reason"] != french["reason"]


def test_the_seed_is_committed_to_at_creation_and_shown_only_at_the_end(app):
    game = app.create([HUMAN, OPEN, HUMAN, HUMAN], rules={"max_hands": 2})
    committed = game.table()["seed_hash"]
    assert game.join(entropy="my lucky words")["game"]["seats"][1]["entropy"] == "my lucky words"
    # The entropy must outlast its player, since later deals derive from it too.
    ok(game.post("/leave", seat=1), 204)
    shown_before = all_that_is_shown(game, 0)
    seed = game.resign()["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == committed
    assert seed not in shown_before
    assert CliRunner().invoke(verify, ["-"], input=game.get("/record").content).exit_code == 0
