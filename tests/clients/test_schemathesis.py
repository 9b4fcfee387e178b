"""Schemathesis makes valid and invalid requests from the spec, and each is aimed at a live game."""

from copy import deepcopy
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from spades.rules.cards import RANKS, SUITS
from tests.support.client import BOT, HUMAN, OPEN, Client, ok, simple_move
from tests.support.contract import SPEC
from tests.support.processes import Spades

pytestmark = pytest.mark.slow

KEY = "a-key-for-schemathesis"
CASES = 15  # of each kind, for each operation
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = {
    described["operationId"]: (path, method)
    for path, item in SPEC["paths"].items()
    for method, described in item.items()
    if method != "parameters"
}
# What a game must await for an operation to succeed. For the others it is a bid.
STAGES = {
    **dict.fromkeys(("joinGame", "swapSeats", "startGame", "removePlayer"), "lobby"),
    **dict.fromkeys(
        ("askForRematch", "streamUpdates", "getScoreSheet", "getFinishedHand", "getRecord"), "end"
    ),
    **dict.fromkeys(("getRematch", "getRematchSpectatorToken", "requestReview", "getReview"), "end"),
    "addTime": "timed",
    "undoMove": "undo",
    "claimTricks": "claim",
    "decideBlindNil": "blind_nil",
    "decideBlindBid": "blind_bid",
    "passCards": "pass",
    "playCard": "play",
}
# These take nothing but free text, so no request to them is invalid.
NEVER_INVALID = {
    "getTable",
    "deleteGame",
    "getScoreSheet",
    "getRecord",
    "getPresence",
    "listPresets",
    "getRematchSpectatorToken",
}


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with (
        Spades("serve", tmp_path_factory.mktemp("serve"), api_keys=f"fuzz:{KEY}") as spades,
        Client(spades.ready().url) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def schema():
    # To client generators a stream is a string. Schemathesis takes its schema to be that of each event.
    spec = deepcopy(SPEC)
    path, method = OPERATIONS["streamUpdates"]
    update = {"$ref": "#/components/schemas/StreamUpdate"}
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": update}
    event = {"type": "object", "required": ["id", "event", "data"], "properties": {"data": data}}
    spec["paths"][path][method]["responses"]["200"]["content"]["text/event-stream"]["schema"] = event
    return schemathesis.openapi.from_dict(spec)


@pytest.fixture(scope="module")
def game_at(http):
    """Gives a game at a stage, and the view of the seat to act."""

    def played_to(stage):
        seats = (HUMAN, HUMAN, OPEN, OPEN) if stage == "lobby" else (HUMAN,) * 4
        blind = {"blind_nil": "always", "blind_nil_pass": 2} if stage in ("blind_nil", "pass") else {}
        blind |= {"blind_bid": "always"} if stage == "blind_bid" else {}
        game = http.create(seats, KEY, rules={"max_hands": 1} | blind)
        while (table := game.table()).get("action", stage) != stage:
            game.step()
        if stage == "end":
            ok(game.post("/rematch"), 201)
            ok(game.post("/hands/1/review"), 202)
        return game, game.view(table.get("turn", 0))

    def after_a_bid_among_bots():
        game = http.create((HUMAN, BOT, BOT, BOT), KEY, undo=True)
        return game, game.step()

    def with_an_hour_left():
        game = http.create(token=KEY, ends_at=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
        return game, game.view()

    def on_lead_with_every_spade():
        deal = {"hands": [{"cards": [rank + suit for rank in RANKS]} for suit in SUITS]}
        game = http.create(token=KEY, deals=[deal], start={"bids": [3] * 4})
        return game, game.view()

    # The end takes the longest, and nothing here spoils it.
    others = {
        "end": cache(lambda: played_to("end")),
        "timed": with_an_hour_left,
        "undo": after_a_bid_among_bots,
        "claim": on_lead_with_every_spade,
    }
    return lambda stage: others[stage]() if stage in others else played_to(stage)


def legal_body(name, game, view):
    """For the operations that chance alone would seldom get past the rules."""
    if name in ("makeBid", "playCard", "passCards", "decideBlindBid"):
        return simple_move(view)
    return {
        "joinGame": {"invite_code": game.invite_code},
        "swapSeats": {"seats": [1, 2]},
        "scoreHand": {"bids": [3, 4, 2, 0], "tricks": [4, 5, 4, 0]},
    }.get(name)


def aim(case, view):
    if "game_id" in case.path_parameters:
        case.path_parameters["game_id"] = view["id"]
    if case.operation.get_parameter("seat", "query"):
        case.query.setdefault("seat", view["seat"])
    if str(case.query.get("wait")) in map(str, range(31)):
        case.query["wait"] = 0  # nobody else moves in these games


@pytest.mark.parametrize("name", OPERATIONS)
def test_no_request_gets_a_5xx_or_an_answer_outside_the_spec(name, schema, game_at, http):
    path, method = OPERATIONS[name]
    operation, stage = schema[path][method], STAGES.get(name, "bid")
    game, view = game_at(stage)
    statuses = set()

    def send(case):
        nonlocal game, view
        aim(case, view)
        token = game.spectator if name == "getRematchSpectatorToken" else KEY
        response = case.call(str(http.http.base_url), session, {"Authorization": f"Bearer {token}"})
        case.validate_response(response, CHECKS)
        statuses.add(response.status_code)
        if response.status_code < 300 and method != "get" and ("{game_id}" in path or name == "joinGame"):
            game, view = game_at(stage)

    # The profile of conftest.py seeds these. Shrinking would replay requests on games that have moved on.
    budget = settings(max_examples=CASES, phases=[Phase.generate])

    @budget
    @given(operation.as_strategy(GenerationMode.POSITIVE), st.booleans())
    def send_valid(case, left_to_chance):
        if not left_to_chance and (body := legal_body(name, game, view)):
            case.body = body
        send(case)

    with requests.Session() as session:
        session.trust_env = False
        send_valid()
        # A success proves that the credential is real, and that the game was there and at its stage.
        assert min(statuses) < 300, statuses
        if name not in NEVER_INVALID:
            budget(given(operation.as_strategy(GenerationMode.NEGATIVE))(send))()
