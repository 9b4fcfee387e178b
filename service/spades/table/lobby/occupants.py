"""What can happen to a player at any stage: leaving, being replaced, a new token, erasure."""

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase
from spades.table import access, events
from spades.table.clocks import turn_clock
from spades.table.clocks.pauses import pause_or_resume
from spades.table.lobby import arranging, fingerprints
from spades.table.play import autopilot, forfeits, resigning, turns
from spades.table.refusals import SeatTaken, TableFull
from spades.table.seat import Bot, Departure, Kind, Open, Person, Player
from spades.table.table import MAX_DEPARTURES, Change, Table


def leave(table: Table, seat: int, now: int, if_waiting: bool = False) -> Change:
    turns.refuse_if_finished(table)
    access.must_be_a_person(table, seat)
    if table.game is None:
        return arranging.leave(table, seat)
    if if_waiting:
        raise WrongPhase("dealt")
    left = _give_to_a_bot(table, seat, now).preceded_by(events.PlayerLeft(seat))
    if autopilot.absence_forfeits(table, seat) and not left.table.finished:
        return left.then(forfeits.forfeit, [table.variant.team_of(seat)], now)
    return left


def resign(table: Table, seat: int, now: int) -> Change:
    """A latecomer can't concede a game that other people are playing, and so only leaves it."""
    access.must_be_a_person(table, seat)
    if table.person(seat).latecomer and resigning.people_playing(table) != [seat]:
        return leave(table, seat, now)
    return resigning.resign(table, seat, now)


def turn_away(table: Table, seat: int, new_invite_code: str, now: int, version: int | None = None) -> Change:
    """A latecomer, before they have been dealt in."""
    arranging.refuse_if_changed_hands(table, seat, version)
    table = arranging.shut_out(table, seat, new_invite_code)
    return _give_to_a_bot(table, seat, now).preceded_by(events.PlayerRemoved(seat))


def replace_player(
    table: Table, seat: int, player: Player, new_invite_code: str, now: int, if_kind: Kind | None = None
) -> Change:
    turns.refuse_if_finished(table)
    before = table.seats[seat]
    if if_kind not in (None, before.kind):
        raise SeatTaken("other_kind", seat=seat, kind=before.kind)
    if table.game is None:
        is_reserved = not isinstance(before, Bot) and before.reserved
        if is_reserved and isinstance(player, Person) and before.external_id in (None, player.external_id):
            player = replace(player, reserved=True)
        removed = arranging.remove(table, seat, new_invite_code) if seat in table.people else Change(table)
        return removed.then(arranging.seat_player, seat, player, now)
    if seat not in table.people:
        return substitute(table, seat, player, now)
    if table.setup.late_join:
        table = arranging.shut_out(table, seat, new_invite_code)
    return substitute(table, seat, player, now).preceded_by(events.PlayerRemoved(seat))


def substitute(table: Table, seat: int, player: Player, now: int) -> Change:
    """Puts someone else in a seat of a dealt game."""
    is_leaving = seat in table.people and isinstance(player, Bot)
    if len(table.departures) >= MAX_DEPARTURES and not is_leaving:
        raise TableFull("departures", limit=MAX_DEPARTURES)
    return _hand_over(table, seat, player, now)


def seats_for_latecomers(table: Table) -> list[int]:
    seats = enumerate(table.seats)
    return [
        number for number, seat in seats if isinstance(seat, Bot) and not seat.resigned and not seat.external
    ]


def earlier_stays(table: Table, person: Person) -> list[Person]:
    """This `external_id` as it was each time that it left the game."""
    gone = [each.player for each in table.departures if isinstance(each.player, Person)]
    return [each for each in gone if person.external_id and each.external_id == person.external_id]


def reissue(table: Table, seat: int, nonce: str) -> Change:
    table = table.with_seat(seat, replace(table.seats[seat], nonce=nonce))
    # Without `kept_for`, a token of the earlier game can't fetch this new one by asking for the rematch.
    table = table.with_person(seat, kept_for=None) if seat in table.people else table
    return Change(table, (events.TokenReissued(seat),))


def erase(table: Table, external_id: str) -> Change:
    erased = []
    for number, seat in enumerate(table.seats):
        if seat.external_id == external_id:
            blank = Open(kept_for=seat.kept_for) if isinstance(seat, Open) else _nameless(seat)
            table = table.with_seat(number, blank)
            erased.append(number)
    if gone := [each for each in table.departures if each.player.external_id == external_id]:
        departures = [
            replace(each, player=_nameless(each.player)) if each in gone else each
            for each in table.departures
        ]
        table = replace(table, departures=tuple(departures))
    return Change(table, tuple(map(events.PlayerErased, [*erased, *(each.seat for each in gone)])))


def _nameless(player: Player) -> Player:
    player = replace(player, name=None, external_id=None)
    return replace(player, reserved=False, avoids=()) if isinstance(player, Person) else player


def _give_to_a_bot(table: Table, seat: int, now: int) -> Change:
    gone = table.person(seat)
    table = fingerprints.remember_leaving(table, gone)
    if table.is_watching(seat):  # They never played, so the result has no need of them.
        bot = replace(table.holder(seat), resigned=table.is_out(seat))
        return Change(table.with_seat(seat, bot), (events.BotSeated(seat),))
    return _hand_over(table, seat, replace(gone.replaced or Bot(), bot_moves=0), now)


def _hand_over(table: Table, seat: int, player: Player, now: int) -> Change:
    is_awaited = table.is_turn_of(seat)
    table = turn_clock.charge_bank(table, now) if is_awaited else table
    gone = table.holder(seat)
    player = replace(player, entropy=gone.entropy, resigned=table.is_out(seat))
    if isinstance(player, Person):
        player = replace(player, replaced=gone.built_in() if isinstance(gone, Bot) else gone.replaced)
        if player.plays_from_hand:
            return Change(table.with_player(seat, player), (events.PlayerJoined(seat),))
    if isinstance(gone, Person):
        gone = replace(gone.without_fingerprints(), ticket=None, replaced=None, wants_pause=None)
    departure = Departure(seat, replace(gone, nonce=None), table.play.game.hand.number)
    table = replace(table.with_play(checkpoints=()), departures=(*table.departures, departure))
    if isinstance(player, Person):
        if earlier := earlier_stays(table, player):  # Leaving and coming back fills no bank and no clock.
            player = replace(player, bank_spent_ms=earlier[-1].bank_spent_ms)
        elif is_awaited:
            table = turn_clock.restart(table, now)
    seated = events.BotSeated(seat) if isinstance(player, Bot) else events.PlayerJoined(seat)
    # The partner may have resigned, and is now the team's only person.
    change = resigning.concede_if_agreed(table.with_player(seat, player), seat, now)
    return change.preceded_by(seated).then(pause_or_resume, now)
