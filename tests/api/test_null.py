"""In a request, a field that is null is one that was left out."""

from tests.support.app import unique
from tests.support.client import BOT, HUMAN, ok, wrong_fields
from tests.support.contract import SPEC

OF_ONE_GAME = {"id", "seed_hash", "invite_code", "created_at", "updated_at", "expires_at"}


def nulls(schema):
    return dict.fromkeys(SPEC["components"]["schemas"][schema]["properties"])


def table_made_by(app, body):
    table = ok(app.post("/v1/games", body), 201)["game"]
    return {name: value for name, value in table.items() if name not in OF_ONE_GAME}


def test_nulls_at_any_depth_give_the_defaults(app):
    seats = [nulls("SeatRequest") | seat for seat in (HUMAN, BOT, BOT, BOT)]
    plain = table_made_by(app, {})
    assert table_made_by(app, nulls("CreateGameRequest")) == plain
    assert table_made_by(app, {"seats": seats, "rules": nulls("RulesRequest"), "from_later": None}) == plain


def test_a_null_does_not_override_a_preset(app):
    sent = table_made_by(app, {"rules": nulls("RulesRequest") | {"preset": "jokers"}})
    assert sent == table_made_by(app, {"rules": {"preset": "jokers"}})


def test_a_required_field_that_is_null_is_missing(app):
    game = app.create()
    assert wrong_fields(game.post("/bids", {"bid": None})) == {"bid"}
    assert game.post("/bids", {"bid": None}).json()["errors"] == game.post("/bids", {}).json()["errors"]


def test_a_retry_is_the_same_request_with_its_nulls_or_without(app):
    game, key = app.create(), unique()
    ok(game.post("/bids", {"bid": 3, "expected_version": None}, key=key))
    assert game.post("/bids", {"bid": 3}, key=key).headers["Idempotent-Replayed"] == "true"


def test_metadata_keeps_its_nulls(app):
    metadata = {"a": None, "b": [{"c": None}]}
    assert table_made_by(app, {"metadata": metadata})["metadata"] == metadata
