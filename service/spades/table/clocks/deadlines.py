"""Deadlines, and the next moment at which a table needs the worker."""

from typing import NamedTuple

from spades.rules.game import Game, at_the_deal
from spades.rules.options import Rules
from spades.table.jobs.queues import IDLE, URGENT, WATCHED, owned, searches_of
from spades.table.seat import Seat
from spades.table.table import Table

# A hand's first turn is longer, so that its player can read the score.
SCORE_SCREEN_MS = 5000
# A lobby's players may start it once its host has been away this long.
HOST_AWAY_MS = 60_000


class Due(NamedTuple):
    at: int
    queue: str


def turn_deadline(table: Table) -> int | None:
    if table.setup.turn_seconds is None or table.game is None or table.game.outcome or table.paused_until:
        return None
    if table.extension:
        return table.extension.deadline
    to_read_the_score = SCORE_SCREEN_MS * _is_first_turn(table.setup.rules, table.game)
    return table.turn_started_at + 1000 * table.setup.turn_seconds + to_read_the_score + bank_in_play(table)


def bank_ms(table: Table, player: Seat) -> int | None:
    if table.setup.bank_seconds is None or player.kind != "human":
        return None
    return 1000 * table.setup.bank_seconds - player.bank_spent_ms


def bank_in_play(table: Table) -> int:
    """That of the person whose move is awaited."""
    if table.setup.bank_seconds is None or table.turn is None or table.paused_until:
        return 0
    player = table.seats[table.turn.seat]
    return (bank_ms(table, player) or 0) if player.plays_by_hand else 0


def _is_first_turn(rules: Rules, game: Game) -> bool:
    hand = game.hand
    if hand.played or (hand.bids and hand.bids[hand.first_seat] is not None):
        return False
    # A seat that has just looked at its face-down cards is past its first turn.
    return hand.face_down == at_the_deal(rules, game, hand.number, hand.deal).hand.face_down


def bots_act_at(table: Table) -> int | None:
    """When the lobby is to be dealt; or when bots make the awaited move, or carry on after a pause."""
    if table.finished_at or table.paused_until:
        return table.paused_until
    if (turn := table.turn) is None:
        if table.setup.auto_start and not table.open_seats:
            return max([table.created_at, *(seat.seated_at for seat in table.seats)])
        wished = min((seat.bots_at for seat in table.seats if seat.bots_at is not None), default=None)
        return None if wished is None else max(wished, *(seat.held_until or 0 for seat in table.seats))
    deadline = turn_deadline(table)
    if table.seats[turn.seat].plays_by_hand:
        return deadline
    after_delay = table.turn_started_at + table.setup.bot_delay_ms
    return min(after_delay, deadline or after_delay)


def lobby_due_at(table: Table) -> int | None:
    """The first of all that a lobby waits for, but for someone's absence."""
    holds = (seat.held_until for seat in table.seats)
    return min(filter(None, (*holds, bots_act_at(table) or table.expires_at)), default=None)


def watched_hosts(table: Table) -> list[str]:
    """The nonces of the creator's seats, while others wait in a lobby that only the creator can start."""
    humans = [seat for seat in table.seats if seat.kind == "human"]
    if (
        table.setup.key_name
        or table.creator_left
        or table.rematch_of
        or all(seat.issued_to_creator for seat in humans)
    ):
        return []
    return [seat.nonce for seat in humans if seat.issued_to_creator and seat.nonce]


def _first_look_at(table: Table) -> int | None:
    """Who is connected is no part of the table, so from then on the worker sets its own times."""
    times = [seat.seated_at + 1000 * seat.away_seconds for seat in table.seats if seat.away_seconds]
    times += [seat.held_until for seat in table.seats if seat.held_until]
    if watched_hosts(table):
        times.append(max(table.updated_at, table.created_at + HOST_AWAY_MS))
    return min(times, default=None)


def next_due(table: Table) -> Due | None:
    if table.game is None and not table.finished_at and (look_at := _first_look_at(table)):
        return Due(min(look_at, lobby_due_at(table) or look_at), owned(URGENT, table.owner))
    if (acts_at := bots_act_at(table)) is not None:
        kind = _urgency(table)
        is_a_search = table.owner and awaits_a_search(table)
        return Due(acts_at, owned(searches_of(kind) if is_a_search else kind, table.owner))
    return None if table.expires_at is None else Due(table.expires_at, IDLE)


def awaits_a_search(table: Table) -> bool:
    turn = table.turn
    return turn is not None and table.seats[turn.seat].searches and not table.paused_until


def _urgency(table: Table) -> str:
    if any(seat.plays_by_hand for seat in table.seats):
        return URGENT
    return WATCHED if not table.abandoned and any(seat.kind == "human" for seat in table.seats) else IDLE
