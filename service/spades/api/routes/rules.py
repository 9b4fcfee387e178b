from spades.api.blueprint import Blueprint
from spades.api.schemas.answers import HandScore, Preset, PresetList
from spades.api.schemas.derived import schema_of
from spades.api.schemas.queries import PresetsQuery
from spades.api.schemas.requests.games import ScoreRequest
from spades.rules import tally
from spades.rules.options import Rules, VariantName, needs_of
from spades.rules.presets import PRESETS, presets_for
from spades.rules.traits import Need
from spades.table.responses.view import rules_view

blp = Blueprint("rules", "The rules, apart from any game.")


@blp.get("/presets", shed="other", access=None)
@blp.query(PresetsQuery)
@blp.response(200, schema_of(PresetList))
def list_presets(supports: frozenset[Need] = frozenset(), variant: VariantName = "partnership") -> PresetList:
    """List the presets

    Each with the rules that it resolves to. One that has `needs` is listed only if `supports` has them all.
    """
    known = supports | {variant}
    playable = [rules for rules in presets_for(variant) if known.issuperset(needs_of(rules))]
    return PresetList(
        [Preset(rules.preset, rules_view(rules), needs_of(rules) or None) for rules in playable]
    )


@blp.post("/score", shed="other", access=None)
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
