from spades.api.blueprint import Blueprint
from spades.api.schemas.answers import HandScore, Preset, PresetList
from spades.api.schemas.derived import schema_of
from spades.api.schemas.requests.games import ScoreRequest
from spades.rules import tally
from spades.rules.options import PRESETS, Rules
from spades.table.shapes.view import rules_view

blp = Blueprint("rules", "The rules, apart from any game.")


@blp.route("/presets", shed="other")
@blp.response(200, schema_of(PresetList))
def list_presets() -> PresetList:
    """List the presets

    Each with the rules that it resolves to.
    """
    return PresetList([Preset(name, rules_view(rules)) for name, rules in PRESETS.items()])


@blp.route("/score", methods=["POST"], shed="other")
@blp.arguments(ScoreRequest(), as_kwargs=True)
@blp.response(200, schema_of(HandScore))
def score_hand(
    bids: tuple[int, ...],
    tricks: tuple[int, ...],
    rules: Rules = PRESETS["standard"],
    bags: tuple[int, ...] | None = None,
    blind_seats: tuple[int, ...] = (),
) -> HandScore:
    """Score a hand

    For a hand played with real cards, under any rules. It stores nothing, so it needs no idempotency key.
    """
    return HandScore(tally.score_hand(rules, bids, tricks, bags, blind_seats))
