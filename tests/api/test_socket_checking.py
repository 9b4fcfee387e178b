from itertools import product

import pytest

from spades.api.schemas.fields import load
from spades.api.sockets.checking import load_move
from spades.api.sockets.messages import CALLS
from spades.rules.refusals import Invalid

ABSENT = object()


def outcome(check, schema, document):
    try:
        return check(schema, document)
    except Invalid as refusal:
        return refusal.faults


@pytest.mark.parametrize(
    ("kind", "field", "values"),
    [
        ("bid", "bid", [1, 1.0, True, "1", 99]),
        ("blind_nil", "accept", [True, 1, None]),
        ("play", "card", ["AS", "a♠", "AS" + " " * 99, "1S"]),
        ("pass", "cards", [["AS", "KS"], [], "AS"]),
    ],
)
def test_a_remembered_move_is_judged_as_a_new_one_is(kind, field, values):
    schema = CALLS[kind].schema
    for value, key, version in 2 * [
        *product([*values, ABSENT], ["a", " ", 7, ABSENT], [4, -1, None, ABSENT])
    ]:
        fields = {"type": kind, field: value, "id": key, "expected_version": version}
        document = {name: each for name, each in fields.items() if each is not ABSENT}
        assert outcome(load_move, schema, document) == outcome(load, schema, document)
