"""Deadlines, and the next moment at which a table needs the worker."""

from typing import NamedTuple

from spades.table.table import Table

# A hand's first turn is longer, so that its player can read the score.
SCORE_SCREEN_MS = 5000
MISSED_TURNS_TO_AUTOPILOT = 2


class Due(NamedTuple):
    at: int
    # Whether a human is waiting for it.
    urgent: bool


def turn_deadline(table: Table) -> int | None:
    if table.setup.turn_seconds is None or table.game is None or table.game.outcome:
        return None
    hand = table.game.hand
    # A seat that has just looked at its face-down cards is past its first turn.
    looked = hand.first_seat not in hand.face_down and (hand.first_seat + 2) % 4 in hand.face_down
    is_first = hand.bids[hand.first_seat] is None and not looked
    return table.turn_started_at + 1000 * table.setup.turn_seconds + SCORE_SCREEN_MS * is_first


def bots_act_at(table: Table) -> int | None:
    """When bots fill the lobby, or one makes the awaited move."""
    if table.game is None:
        return min((seat.bots_at for seat in table.seats if seat.bots_at is not None), default=None)
    if (turn := table.game.turn) is None:
        return None
    deadline = turn_deadline(table)
    if table.seats[turn.seat].plays_by_hand:
        return deadline
    after_delay = table.turn_started_at + table.setup.bot_delay_ms
    return min(after_delay, deadline or after_delay)


def next_due(table: Table) -> Due | None:
    acts_at, expires_at = bots_act_at(table), table.expires_at
    if acts_at is not None and (expires_at is None or acts_at < expires_at):
        return Due(acts_at, urgent=any(seat.plays_by_hand for seat in table.seats))
    return None if expires_at is None else Due(expires_at, urgent=False)
