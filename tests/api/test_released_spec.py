"""A program written against a release keeps working. The files in released/ never change."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.api.breaks import breaks
from tests.support.contract import SPEC

RELEASED = sorted((Path(__file__).parent / "released").glob("*.json"))
BID = "paths|/v1/games/{game_id}/bids|post"
SCHEMAS = "components|schemas"
GONE = object()


def changed(path, value):
    spec = part = deepcopy(SPEC)
    *parents, last = (int(key[1:]) if key.startswith("#") else key for key in path.split("|"))
    for key in parents:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return spec


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_nothing_breaks_a_client_of_a_released_spec(file):
    assert list(breaks(json.loads(file.read_text("utf-8")), SPEC)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "value"),
    [
        (BID, GONE),
        (f"{BID}|operationId", "bid"),
        (f"{BID}|parameters|#0", GONE),
        (f"{BID}|parameters|#0|required", True),
        (f"{BID}|parameters|#0|schema|type", "string"),
        (f"{BID}|responses|409", GONE),
        (f"{BID}|responses|202", {"description": "Later."}),
        (f"{BID}|responses|200|headers|Idempotent-Replayed", GONE),
        (f"{BID}|responses|200|content|application/json|schema|$ref", "#/components/schemas/GameTable"),
        ("paths|/v1/games|post|security", [{"bearer": []}]),
        ("paths|/v1/presets|get|security", [{"bearer": []}]),
        ("paths|/v1/games|post|requestBody|required", True),
        (f"{SCHEMAS}|StreamUpdate", GONE),
        (f"{SCHEMAS}|BidRequest|properties|expected_version", GONE),
        (f"{SCHEMAS}|BidRequest|properties|bid|maximum", 12),
        (f"{SCHEMAS}|BidRequest|required", ["bid", "expected_version"]),
        (f"{SCHEMAS}|SeatRequest|properties|level|enum", ["easy", "normal"]),
        (f"{SCHEMAS}|Seat|required", ["seat"]),
        (f"{SCHEMAS}|Seat|properties|name", GONE),
        (f"{SCHEMAS}|BidRequest|properties|expected_version|nullable", GONE),
        (f"{SCHEMAS}|Seat|additionalProperties", False),
        (f"{SCHEMAS}|PlayedCard|properties|card|type", "integer"),
        (f"{SCHEMAS}|Problem|properties|code|description", "One of `forbidden`; more may be added."),
    ],
)
def test_a_change_that_would_break_one_is_caught(path, value):
    assert list(breaks(SPEC, changed(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (f"{SCHEMAS}|BidRequest|properties|bid|maximum", 17),
        (f"{SCHEMAS}|BidRequest|properties|comment", {"type": "string"}),
        (f"{SCHEMAS}|Seat|properties|avatar", {"type": "string"}),
    ],
)
def test_an_addition_is_no_break(path, value):
    assert list(breaks(SPEC, changed(path, value))) == []
