from flask import Response
from msgspec.structs import asdict

from spades.api.call import Call
from spades.api.operation import Routes
from spades.api.render import reply
from spades.api.schemas.answers import HandScore, PresetList
from spades.api.schemas.requests import ScoreRequest
from spades.rules import tally
from spades.rules.options import PRESETS, resolve
from spades.table.view import rules_view

route = Routes("rules", "The rules, apart from any game.")


@route("GET", "/presets", answer=PresetList, credential="none")
def list_presets(call: Call) -> Response:
    """List the presets

    Each with the rules that it resolves to.
    """
    return reply({"presets": [{"name": name, "rules": rules_view(rules)} for name, rules in PRESETS.items()]})


@route("POST", "/score", body=ScoreRequest, answer=HandScore, credential="none")
def score_hand(call: Call) -> Response:
    """Score a hand

    For a hand played with real cards, under any rules. It stores nothing, so it needs no idempotency key.
    """
    hand = dict(call.body)
    lines = tally.score_hand(resolve(**hand.pop("rules", {})), **hand)
    return reply(
        {"teams": [{name: n for name, n in asdict(line).items() if name != "score"} for line in lines]}
    )
