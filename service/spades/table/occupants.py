"""What can happen to a person at any stage: leaving, a new token, erasure."""

from msgspec.structs import replace

from spades.rules.seats import team_of
from spades.table import events, lobby, turns
from spades.table.seat import Departure, Seat
from spades.table.table import Change, Table


def leave(table: Table, seat: int, now: int) -> Change:
    turns.refuse_if_finished(table)
    if table.game is None:
        return Change(lobby.vacate(table, seat), (events.PlayerLeft(seat),))
    departure = Departure(seat, replace(table.seats[seat], nonce=None))
    table = replace(lobby.seat_bot(table, seat), departures=(*table.departures, departure))
    # The partner may have resigned, and is now the team's only human.
    change = turns.concede_if_agreed(table, team_of(seat), now)
    return change.preceded_by(events.PlayerLeft(seat), events.BotSeated(seat))


def reissue(table: Table, seat: int, nonce: str) -> Change:
    # Without `kept_for`, a token of the earlier game can't fetch this new one by asking for the rematch.
    player = replace(table.seats[seat], nonce=nonce, kept_for=None)
    return Change(table.with_seat(seat, player), (events.TokenReissued(seat),))


def erase(table: Table, external_id: str) -> Change:
    def blank(player: Seat) -> Seat:
        return replace(player, name=None, external_id=None) if player.external_id == external_id else player

    places = [*enumerate(table.seats), *((gone.seat, gone.player) for gone in table.departures)]
    erased = tuple(events.PlayerErased(seat) for seat, player in places if player.external_id == external_id)
    departures = tuple(replace(gone, player=blank(gone.player)) for gone in table.departures)
    return Change(replace(table, seats=tuple(map(blank, table.seats)), departures=departures), erased)
