import re
from itertools import chain

import pytest
from openapi_spec_validator import validate

from spades.api.app import openapi_document
from spades.store.formats.event_log import EVENT_TYPES
from tests.support.client import Game, ok
from tests.support.contract import SPEC, validator
from tests.support.processes import eventually

OPERATIONS = [
    each for item in SPEC["paths"].values() for method, each in item.items() if method != "parameters"
]


def test_the_committed_spec_is_current_and_is_what_is_served(app):
    assert openapi_document() == SPEC, "run: spades openapi > openapi/openapi.json"
    assert ok(app.get("/openapi.json")) == SPEC
    validate(SPEC)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation["operationId"])
def test_an_operation_is_described_and_its_examples_fit_their_schemas(operation):
    assert operation["summary"]
    assert operation["description"]
    assert {"400", "500"} <= operation["responses"].keys()
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        if described := part.get("content", {}).get("application/json"):
            validator(described["schema"]["$ref"]).validate(described["example"])


def test_the_examples_work_in_the_order_that_the_docs_page_gives(app):
    def example(operation):
        return operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")

    game = Game(app, ok(app.post("/v1/games", example(SPEC["paths"]["/v1/games"]["post"])), 201))
    calls = [
        (method, path.format(game_id=game.id, seat=0, number=1), operation)
        for path, item in SPEC["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    ]
    play, *rest = (
        [call for call in calls if call[2]["tags"] == [tag]] for tag in ("play", "live", "history", "coach")
    )
    for method, path, operation in (*play[:-3], *chain(*rest)):
        if not path.endswith("/stream"):
            answer = app.call(method.upper(), path, example(operation), game.tokens[0])
            assert answer.is_success, (path, answer.text)
        while game.table().get("turn"):
            app.attend(game)
    assert {"card_played", "move_undone", "hand_scored", "game_finished"} <= set(game.happenings())


@pytest.mark.slow
def test_the_coach_finds_the_bid_of_the_examples_best(http):
    def example(path):
        return SPEC["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"]

    game = Game(http, ok(http.post("/v1/games", example("/v1/games")), 201))
    ok(game.post("/bids", example("/v1/games/{game_id}/bids")))
    game.own_turn()
    ok(game.post("/claim"))
    game.post("/hands/1/review")
    decisions = eventually(lambda: ok(game.get("/hands/1/review?wait=30")).get("decisions"))
    assert [decision["grade"] for decision in decisions] == ["best"]


def test_no_answer_has_what_breaks_a_generated_client_when_it_grows():
    answers = {
        name: schema for name, schema in SPEC["components"]["schemas"].items() if not name.endswith("Request")
    }
    assert not re.findall(r"'(?:enum|oneOf|anyOf)'|'additionalProperties': False", str(answers))


def test_what_a_generator_would_give_a_default_is_nullable_unless_it_is_required():
    def nullable(name):
        fields = SPEC["components"]["schemas"][name]["properties"]
        return {name for name, field in fields.items() if field.get("nullable")}

    assert nullable("BidRequest") == {"expected_version"}
    assert {"auto_start", "assistance", "bot_delay_ms", "seats"} <= nullable("CreateGameRequest")
    assert {"turn", "turn_deadline", "can_claim"} <= nullable("SeatView")
    assert not {"version", "hand", "created_at", "seed"} & nullable("SeatView")


def test_an_answer_that_held_null_would_fail_the_tests():
    assert validator("#/components/schemas/Hint").is_valid({"reason": "", "bid": 1})
    assert not validator("#/components/schemas/Hint").is_valid({"reason": "", "bid": None})


def test_every_field_of_every_event_is_in_the_spec():
    fields = {field for kind in EVENT_TYPES for field in kind.__struct_fields__}
    assert SPEC["components"]["schemas"]["GameEvent"]["properties"].keys() == fields | {
        "version",
        "type",
        "at",
    }


def test_the_docs_page_loads_nothing_from_elsewhere(app):
    sources = re.findall(r'(?:src|href)="([^"]+)"', app.get("/docs").text)
    assert len(sources) >= 2
    assert all(source.startswith("/") and app.get(source).status_code == 200 for source in sources)


def test_a_setting_turns_the_browser_table_off(app, make_app):
    assert "default-src 'none'" in app.get("/").headers["Content-Security-Policy"]
    assert make_app(web_table=False).get("/").status_code == 404
