"""Deadlines, and the next moment at which a table needs the worker."""

from typing import NamedTuple

from spades.rules.game import Game, at_the_deal
from spades.rules.options import Rules
from spades.table.jobs.queues import IDLE, URGENT, WATCHED, owned, searches_of
from spades.table.table import Table

# A hand's first turn is longer, so that its player can read the score.
SCORE_SCREEN_MS = 5000


class Due(NamedTuple):
    at: int
    queue: str


def turn_deadline(table: Table) -> int | None:
    if table.setup.turn_seconds is None or table.game is None or table.game.outcome or table.paused_until:
        return None
    if table.extension:
        return table.extension.deadline
    to_read_the_score = SCORE_SCREEN_MS * _is_first_turn(table.setup.rules, table.game)
    return table.turn_started_at + 1000 * table.setup.turn_seconds + to_read_the_score


def _is_first_turn(rules: Rules, game: Game) -> bool:
    hand = game.hand
    if hand.played or (hand.bids and hand.bids[hand.first_seat] is not None):
        return False
    # A seat that has just looked at its face-down cards is past its first turn.
    return hand.face_down == at_the_deal(rules, game, hand.number, hand.deal).hand.face_down


def bots_act_at(table: Table) -> int | None:
    """When bots fill the lobby, make the awaited move, or carry on after a pause."""
    if table.finished_at or table.paused_until:
        return table.paused_until
    if (turn := table.turn) is None:
        return min((seat.bots_at for seat in table.seats if seat.bots_at is not None), default=None)
    deadline = turn_deadline(table)
    if table.seats[turn.seat].plays_by_hand:
        return deadline
    after_delay = table.turn_started_at + table.setup.bot_delay_ms
    return min(after_delay, deadline or after_delay)


def next_due(table: Table) -> Due | None:
    if (acts_at := bots_act_at(table)) is not None:
        kind = _urgency(table)
        is_a_search = table.owner and awaits_an_expert(table)
        return Due(acts_at, owned(searches_of(kind) if is_a_search else kind, table.owner))
    return None if table.expires_at is None else Due(table.expires_at, IDLE)


def awaits_an_expert(table: Table) -> bool:
    turn = table.turn
    return turn is not None and table.seats[turn.seat].level == "expert" and not table.paused_until


def _urgency(table: Table) -> str:
    if any(seat.plays_by_hand for seat in table.seats):
        return URGENT
    return WATCHED if not table.abandoned and any(seat.kind == "human" for seat in table.seats) else IDLE
