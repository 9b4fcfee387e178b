"""A game that begins part-way: at a score, and some moves into its first hand."""

from collections.abc import Iterator
from typing import Annotated

from spades.rules.cards import Cards
from spades.rules.ending import outcome_after
from spades.rules.frozen import Frozen
from spades.rules.game import Dealer, Step, start
from spades.rules.moves import Play
from spades.rules.options import Rules
from spades.rules.refusals import Fault, Invalid, clash, refuse_any, wrong_length
from spades.rules.replay import HandMoves, IllegalMove, replay
from spades.rules.variant import deck_of, variant_of


class StartPosition(Frozen):
    scores: Annotated[tuple[int, ...], "By team. Empty if each began at 0."] = ()
    bags: Annotated[tuple[int, ...], "By team. Empty if each began with none."] = ()
    bids: Annotated[tuple[int, ...], "The first hand's first bids, in the order made."] = ()
    plays: Annotated[Cards, "The first hand's first cards, in the order played."] = ()


def start_at(rules: Rules, dealer: Dealer, position: StartPosition, drawn_seat: int = 0) -> Step:
    """Raises Invalid, naming the first thing that could not have happened."""
    refuse_any(faults_in_start(rules, position))
    step = start(rules, dealer, position.scores, position.bags, drawn_seat)
    bids = [*position.bids, *[None] * variant_of(rules).size]
    try:
        for each in replay(rules, step.game, HandMoves(bids, played=position.plays), dealer):
            step = Step(each.step.game, step.events + each.step.events)
    except IllegalMove as illegal:
        turn, refusal, played = illegal.turn, illegal.refusal, illegal.before.hand.played
        field = f"start.plays.{len(played)}" if isinstance(illegal.move, Play) else f"start.bids.{turn.seat}"
        why = "start_needs_pass" if turn.action == "pass" else f"start_{refusal.code}"
        raise Invalid(Fault(field, why, {"seat": turn.seat, **refusal.facts})) from None
    return step


def faults_in_start(rules: Rules, position: StartPosition) -> Iterator[Fault]:
    """The faults that can be found without knowing the deal."""
    variant = variant_of(rules)
    for field, figures in (("start.scores", position.scores), ("start.bags", position.bags)):
        yield from wrong_length(field, figures, len(variant.teams)) if figures else ()
    if len(position.scores) == len(variant.teams) and outcome_after(rules, 0, position.scores):
        yield Fault("start.scores", "start_is_over")
    if not all(0 <= bags < rules.bag_limit for bags in position.bags):
        yield Fault("start.bags", "bags", {"limit": rules.bag_limit})
    if rules.first_seat == "drawn" and (position.bids or position.plays):
        yield from clash("start_drawn", "start", "rules.first_seat")
    if rules.first_hand == "unbid" and position.bids:
        yield from clash("start_unbid", "start.bids", "rules.first_hand")
    if len(position.bids) > variant.size:
        yield Fault("start.bids", "list_size", {"low": 0, "high": variant.size})
    if len(position.plays) > (most := len(deck_of(rules).cards) - 1):
        yield Fault("start.plays", "list_size", {"low": 0, "high": most})
