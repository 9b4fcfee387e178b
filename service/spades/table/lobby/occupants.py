"""What can happen to a person at any stage: leaving, being replaced, a new token, erasure."""

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase
from spades.table import events
from spades.table.clocks import banks
from spades.table.clocks.pauses import pause_or_resume
from spades.table.lobby import arranging, fingerprints
from spades.table.play import resigning, turns
from spades.table.refusals import SeatTaken, TableFull
from spades.table.seat import Departure, Kind, Seat, bot
from spades.table.table import MAX_DEPARTURES, Change, Table


def leave(table: Table, seat: int, now: int, if_waiting: bool = False) -> Change:
    turns.refuse_if_finished(table)
    if table.game is None:
        return arranging.leave(table, seat)
    if if_waiting:
        raise WrongPhase("dealt")
    return _give_to_a_bot(table, seat, now).preceded_by(events.PlayerLeft(seat))


def resign(table: Table, seat: int, now: int) -> Change:
    """A latecomer can't concede a game that other people are playing, and so only leaves it."""
    player = table.seats[seat]
    others = [number for number in resigning.people_playing(table) if number != seat]
    if player.latecomer and (others or player.plays_from_hand):
        return leave(table, seat, now)
    return resigning.resign(table, seat, now)


def turn_away(table: Table, seat: int, new_invite_code: str, now: int, version: int | None = None) -> Change:
    """A latecomer, before they have been dealt in."""
    arranging.refuse_if_changed_hands(table, seat, version)
    table = arranging.shut_out(table, table.seats[seat], new_invite_code)
    return _give_to_a_bot(table, seat, now).preceded_by(events.PlayerRemoved(seat))


def replace_player(
    table: Table, seat: int, player: Seat, new_invite_code: str, now: int, if_kind: Kind | None = None
) -> Change:
    turns.refuse_if_finished(table)
    before = table.seats[seat]
    if if_kind not in (None, before.kind):
        raise SeatTaken("other_kind", seat=seat, kind=before.kind)
    is_human = before.kind == "human"
    if table.game is None:
        if before.reserved and player.kind == "human" and before.external_id in (None, player.external_id):
            player = replace(player, reserved=True)
        removed = arranging.remove(table, seat, new_invite_code) if is_human else Change(table)
        return arranging.seat_player(removed.table, seat, player, now).preceded_by(*removed.events)
    if not is_human:
        return substitute(table, seat, player, now)
    if table.setup.late_join:
        table = arranging.shut_out(table, before, new_invite_code)
    return substitute(table, seat, player, now).preceded_by(events.PlayerRemoved(seat))


def substitute(table: Table, seat: int, player: Seat, now: int) -> Change:
    """Puts someone else in a seat of a dealt game."""
    is_leaving = table.seats[seat].kind == "human" and player.kind == "bot"
    if len(table.departures) >= MAX_DEPARTURES and not is_leaving:
        raise TableFull("departures", limit=MAX_DEPARTURES)
    return _hand_over(table, seat, player, now)


def reissue(table: Table, seat: int, nonce: str) -> Change:
    # Without `kept_for`, a token of the earlier game can't fetch this new one by asking for the rematch.
    player = replace(table.seats[seat], nonce=nonce, kept_for=None)
    return Change(table.with_seat(seat, player), (events.TokenReissued(seat),))


def erase(table: Table, external_id: str) -> Change:
    def blank(player: Seat) -> Seat:
        if player.external_id != external_id:
            return player
        return replace(player, name=None, external_id=None, reserved=False, avoids=())

    places = [*enumerate(table.seats), *((gone.seat, gone.player) for gone in table.departures)]
    erased = tuple(events.PlayerErased(seat) for seat, player in places if player.external_id == external_id)
    if not erased:
        return Change(table)
    departures = tuple(replace(gone, player=blank(gone.player)) for gone in table.departures)
    return Change(replace(table, seats=tuple(map(blank, table.seats)), departures=departures), erased)


def _give_to_a_bot(table: Table, seat: int, now: int) -> Change:
    gone = table.seats[seat]
    table = fingerprints.remember_leaving(table, gone)
    if gone.plays_from_hand:  # They never played, so the result has no need of them.
        return Change(table.with_seat(seat, gone.holder), (events.BotSeated(seat),))
    return _hand_over(table, seat, replace(gone.replaced, bot_moves=0) if gone.replaced else bot(), now)


def _hand_over(table: Table, seat: int, player: Seat, now: int) -> Change:
    game, gone = turns.game_in_play(table), table.seats[seat].holder
    # The entropy stays with the seat: every deal of the game derives from it.
    player = replace(player, entropy=gone.entropy, resigned=table.is_out(seat))
    if player.kind == "human":
        player = replace(player, replaced=gone if gone.kind == "bot" else gone.replaced)
    if player.plays_from_hand:
        return Change(table.with_player(seat, player), (events.PlayerJoined(seat),))
    if table.turn and table.turn.seat == seat:
        table = banks.charge(table, now)
    gone = replace(table.seats[seat].holder.without_marks(), nonce=None, party=None, replaced=None)
    table = replace(
        table, departures=(*table.departures, Departure(seat, gone, game.hand.number)), checkpoints=()
    )
    table = table.with_player(seat, banks.as_they_left_it(table, player))
    if player.kind == "human" and game.turn and game.turn.seat == seat:
        table = table.with_new_clock(now)
    seated = events.BotSeated(seat) if player.kind == "bot" else events.PlayerJoined(seat)
    # The partner may have resigned, and is now the team's only human.
    return resigning.concede_if_agreed(table, seat, now).preceded_by(seated).then(pause_or_resume, now)
