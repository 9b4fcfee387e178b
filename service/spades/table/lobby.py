"""Arranging a table until it is dealt."""

from msgspec.structs import replace

from spades.rules.cards import Deal
from spades.rules.deck import DECKS
from spades.rules.refusals import Fault, Invalid, WrongPhase
from spades.table import events, turns
from spades.table.refusals import SeatTaken, TableFull
from spades.table.seat import DEFAULT_LEVEL, Level, Seat, bot
from spades.table.table import Change, Setup, Table


def open_table(table: Table, now: int) -> Change:
    _check_deals(table.setup, table.deals)
    seats = tuple(_named(seat, number) for number, seat in enumerate(table.seats))
    table = replace(table, seats=seats, preset_deals=len(table.deals))
    return _deal_if_full(table, now).preceded_by(events.GameCreated())


def join(table: Table, player: Seat, wanted: int | None, now: int) -> Change:
    if not (open_seats := table.open_seats):
        raise TableFull
    if wanted is not None and wanted not in open_seats:
        raise SeatTaken(seat=wanted, open_seats=open_seats)
    seat = open_seats[0] if wanted is None else wanted
    return _deal_if_full(table.with_seat(seat, _named(player, seat)), now).preceded_by(
        events.PlayerJoined(seat)
    )


def swap(table: Table, one: int, other: int) -> Change:
    _refuse_if_dealt(table)
    swapped = table.with_seat(one, table.seats[other]).with_seat(other, table.seats[one])
    return Change(swapped, (events.SeatsSwapped((one, other)),))


def start(table: Table, now: int, level: Level = DEFAULT_LEVEL) -> Change:
    _refuse_if_dealt(table)
    open_seats = table.open_seats
    for seat in open_seats:
        table = seat_bot(table, seat, level)
    return turns.deal_first_hand(table, now).preceded_by(*map(events.BotSeated, open_seats))


def remove(table: Table, seat: int, new_invite_code: str) -> Change:
    """The code changes, and no seat is kept, so that whoever was removed can't walk back in."""
    _refuse_if_dealt(table)
    if table.seats[seat].kind == "open":
        return Change(table)
    table = replace(
        vacate(table, seat).with_seat(seat, Seat()), invite_code=table.invite_code and new_invite_code
    )
    return Change(table, (events.PlayerRemoved(seat),))


def vacate(table: Table, seat: int) -> Table:
    gone = table.seats[seat]
    table = table.with_seat(seat, Seat(kept_for=gone.kept_for))
    heir = next((number for number, each in enumerate(table.seats) if each.kind == "human"), None)
    if gone.may_start and heir is not None:
        return table.with_seat(heir, replace(table.seats[heir], may_start=True))
    return table


def seat_bot(table: Table, seat: int, level: Level = DEFAULT_LEVEL) -> Table:
    # The entropy stays with the seat: every deal of the game derives from it.
    return table.with_seat(seat, _named(replace(bot(level), entropy=table.seats[seat].entropy), seat))


def _deal_if_full(table: Table, now: int) -> Change:
    return Change(table) if table.open_seats else turns.deal_first_hand(table, now)


def _refuse_if_dealt(table: Table) -> None:
    turns.refuse_if_finished(table)
    if table.game:
        raise WrongPhase("dealt")


def _named(seat: Seat, number: int) -> Seat:
    if seat.kind == "open" or seat.name:
        return seat
    return replace(seat, name=f"{'Bot' if seat.kind == 'bot' else 'Player'} {number + 1}")


def _check_deals(setup: Setup, deals: tuple[Deal, ...]) -> None:
    if deals and setup.visibility == "public":
        raise Invalid(Fault("visibility", "public_deals"), Fault("deals", "public_deals"))
    deck = DECKS[setup.rules.deck]
    for number, deal in enumerate(deals):
        if absent := set(deck.cards).difference(*deal):
            facts = {"deck": setup.rules.deck, "cards": deck.sorted(absent)}
            raise Invalid(Fault(f"deals.{number}", "whole_deck", facts))
