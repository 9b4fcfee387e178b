"""A game that begins part-way: at a score, and some moves into its first hand."""

from collections.abc import Iterator
from typing import Annotated

from spades.rules.cards import Cards
from spades.rules.ending import outcome_after
from spades.rules.frozen import Frozen
from spades.rules.game import Dealer, Step, start
from spades.rules.moves import Play
from spades.rules.options import Rules
from spades.rules.refusals import Fault, Invalid, refuse_any, wrong_length
from spades.rules.replay import HandMoves, IllegalMove, replay
from spades.rules.variant import deck_of, variant_of


class Opening(Frozen):
    scores: Annotated[tuple[int, ...], "By team. Empty if each began at 0."] = ()
    bags: Annotated[tuple[int, ...], "By team. Empty if each began with none."] = ()
    bids: Annotated[tuple[int, ...], "The first hand's first bids, in the order made."] = ()
    plays: Annotated[Cards, "The first hand's first cards, in the order played."] = ()


def start_at(rules: Rules, dealer: Dealer, opening: Opening, drawn_seat: int = 0) -> Step:
    """Raises Invalid, naming the first thing that could not have happened."""
    refuse_any(faults_in_opening(rules, opening))
    step = start(rules, dealer, opening.scores, opening.bags, drawn_seat)
    bids = [*opening.bids, *[None] * variant_of(rules).size]
    try:
        for each in replay(rules, step.game, HandMoves(bids, played=opening.plays), dealer):
            step = Step(each.step.game, step.events + each.step.events)
    except IllegalMove as illegal:
        turn, refusal, played = illegal.turn, illegal.refusal, illegal.before.hand.played
        field = f"start.plays.{len(played)}" if isinstance(illegal.move, Play) else f"start.bids.{turn.seat}"
        why = "start_needs_pass" if turn.action == "pass" else f"start_{refusal.code}"
        raise Invalid(Fault(field, why, {"seat": turn.seat, **refusal.facts})) from None
    return step


def faults_in_opening(rules: Rules, opening: Opening) -> Iterator[Fault]:
    """The faults that can be found without knowing the deal."""
    variant = variant_of(rules)
    for field, figures in (("start.scores", opening.scores), ("start.bags", opening.bags)):
        yield from wrong_length(field, figures, len(variant.teams)) if figures else ()
    if len(opening.scores) == len(variant.teams) and outcome_after(rules, 0, opening.scores):
        yield Fault("start.scores", "start_is_over")
    if not all(0 <= bags < rules.bag_limit for bags in opening.bags):
        yield Fault("start.bags", "bags", {"limit": rules.bag_limit})
    if rules.first_seat == "drawn" and (opening.bids or opening.plays):
        yield from (Fault("start", "start_drawn"), Fault("rules.first_seat", "start_drawn"))
    if rules.first_hand == "unbid" and opening.bids:
        yield from (Fault("start.bids", "start_unbid"), Fault("rules.first_hand", "start_unbid"))
    limits = (("bids", opening.bids, variant.size), ("plays", opening.plays, len(deck_of(rules).cards) - 1))
    for field, moves, most in limits:
        if len(moves) > most:
            yield Fault(f"start.{field}", "list_size", {"low": 0, "high": most})
