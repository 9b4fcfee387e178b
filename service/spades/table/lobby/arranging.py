"""Arranging a table until it is dealt."""

import hashlib
import math
from collections.abc import Collection

from msgspec.structs import replace

from spades.rules.refusals import WrongPhase, refuse_any, too_high
from spades.table import events
from spades.table.clocks.timers import deals_when_full
from spades.table.lobby import fingerprints
from spades.table.lobby.validation import faults_in
from spades.table.phases import Lobby
from spades.table.play import forfeits, turns
from spades.table.refusals import StaleVersion, TooEarly
from spades.table.seat import DEFAULT_LEVEL, Bot, Open, Person, Player, Skill
from spades.table.table import Change, Table

_FREE = Open()


def open_table(table: Table, now: int) -> Change:
    refuse_any(faults_in(table, now))
    if table.start_position:
        turns.deal_first_hand(table, now)  # so that an illegal start is refused now, not when the lobby fills
    for number, seat in enumerate(table.seats):
        if not isinstance(seat, Open):
            table = table.with_player(number, seat)
    table = replace(table, preset_deals=len(table.deals))
    return _deal_if_ready(table, now).preceded_by(events.GameCreated())


def seat_player(table: Table, seat: int, player: Player, now: int) -> Change:
    seated = events.BotSeated(seat) if isinstance(player, Bot) else events.PlayerJoined(seat)
    return _deal_if_ready(table.with_player(seat, player), now).preceded_by(seated)


def swap(table: Table, one: int, other: int) -> Change:
    refuse_any(too_high("seats", max(one, other), len(table.seats) - 1))
    _refuse_if_dealt(table)
    swapped = table.with_seat(one, table.seats[other]).with_seat(other, table.seats[one])
    return Change(swapped, (events.SeatsSwapped((one, other)),))


def start(table: Table, now: int, skill: Skill | None = None, partner_skill: Skill | None = None) -> Change:
    """`partner_skill` is for the bots that partner a person."""
    _refuse_if_dealt(table)
    if (starts_in_ms := (table.setup.starts_at or 0) - now) > 0:
        raise TooEarly("starts_at", seconds=math.ceil(starts_in_ms / 1000))
    open_seats, out = table.open_seats, forfeits.in_the_lobby(table)
    for seat in open_seats:
        partner = table.variant.partner_of(seat)
        partners_a_person = partner is not None and isinstance(table.seats[partner], Person)
        chosen = partner_skill if partner_skill and partners_a_person else skill
        table = table.with_player(seat, Bot(skill=chosen or table.setup.bot_strength or DEFAULT_LEVEL))
    if not table.setup.late_join:
        table = table.closed_to_newcomers()
    filled = Change(table, tuple(map(events.BotSeated, open_seats)))
    dealt = filled.then(_draw_partners).then(turns.deal_first_hand, now)
    return dealt.then(forfeits.forfeit, out, now) if out else dealt


def forfeit(table: Table, teams: Collection[int], now: int) -> Change:
    """In the lobby, a bot that takes the seat of someone who has not come may fill the table."""
    change = forfeits.forfeit(table, teams, now)
    return change.then(_deal_if_ready, now) if change.table.status == "waiting" else change


def leave(table: Table, seat: int) -> Change:
    gone = table.person(seat)
    if gone.resigned:  # The forfeit stands, whoever would come next.
        table = table.with_player(seat, Bot(resigned=True))
        return Change(table, (events.PlayerLeft(seat), events.BotSeated(seat)))
    reserved_for = gone.external_id if gone.reserved else None
    table = vacate(table, seat, Open(gone.reserved, reserved_for, gone.kept_for))
    if gone.issued_to_creator:
        table = replace(table, phase=Lobby(creator_left=True))
    return Change(table, (events.PlayerLeft(seat),))


def remove(table: Table, seat: int, new_invite_code: str, version: int | None = None) -> Change:
    _refuse_if_dealt(table)
    refuse_if_changed_hands(table, seat, version)
    if seat in table.open_seats and not table.open_seats[seat].reserved:
        return Change(table)
    return Change(vacate(shut_out(table, seat, new_invite_code), seat), (events.PlayerRemoved(seat),))


def refuse_if_changed_hands(table: Table, seat: int, version: int | None) -> None:
    """`version` is that of the table that the caller was looking at."""
    taken_at = table.seat_history.versions[seat] if table.seat_history.versions else 0
    if version is not None and not taken_at <= version <= table.version:
        raise StaleVersion(version=table.version)


def shut_out(table: Table, seat: int, new_invite_code: str) -> Table:
    """Keeps this seat's player from walking back in: the code changes, and a public table remembers them."""
    if seat in table.people and table.setup.visibility == "public":
        table = fingerprints.remember_removal(table, table.person(seat))
    return replace(table, invite_code=table.invite_code and new_invite_code)


def vacate(table: Table, seat: int, left: Open = _FREE) -> Table:
    """A seat that was held for this player's partner comes free too."""
    party = table.person(seat).party if seat in table.people else None
    for number, held in table.open_seats.items():
        if party and held.party == party:
            table = table.with_seat(number, _FREE)
    return table.with_seat(seat, left)


def may_be_away(table: Table) -> bool:
    """Whether a player with `away_seconds` is connected is not known here: see absences.py."""
    return any(person.away_seconds for person in table.people.values())


def _deal_if_ready(table: Table, now: int) -> Change:
    is_ready = deals_when_full(table) and not table.open_seats and not may_be_away(table)
    return start(table, now) if is_ready and (table.setup.starts_at or 0) <= now else Change(table)


def _draw_partners(table: Table) -> Change:
    """In a ranked quick match, or friends could time their searches so as to sit together."""
    parties = [person.party for person in table.people.values() if person.party]
    has_a_party = len(set(parties)) < len(parties)
    if not table.pool or table.setup.assistance or table.variant.partner_of(0) is None or has_a_party:
        return Change(table)
    drawn = 1 + int.from_bytes(hashlib.sha256(f"partners {table.seed}".encode()).digest()) % 3
    return Change(table) if drawn == 2 else swap(table, drawn, 2)


def _refuse_if_dealt(table: Table) -> None:
    turns.refuse_if_finished(table)
    if table.game:
        raise WrongPhase("dealt")
