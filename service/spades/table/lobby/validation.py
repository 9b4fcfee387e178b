"""The options and seats that a new table can't have together."""

from collections.abc import Iterator

from spades.rules.refusals import Fault, clash, wrong_length
from spades.rules.variant import deck_of
from spades.table.table import Table

MOST_DAYS_AHEAD = 30
_MOST_MS_AHEAD = MOST_DAYS_AHEAD * 86_400_000


def faults_in(table: Table, now: int) -> Iterator[Fault]:
    setup, variant, deck = table.setup, table.variant, deck_of(table.setup.rules)
    yield from wrong_length("seats", table.seats, variant.size)
    if setup.join == "key_only" and setup.key_name is None:
        yield Fault("join", "needs_key")
    if table.deals and setup.visibility == "public":
        yield from clash("public_deals", "visibility", "deals")
    if table.start_position and setup.visibility == "public":
        yield from clash("public_start", "visibility", "start")
    if table.start_position and (table.start_position.bids or table.start_position.plays) and not table.deals:
        yield from clash("start_needs_deal", "start", "deals")
    if setup.bank_seconds and not setup.turn_seconds:
        yield from clash("bank_needs_clock", "bank_seconds", "turn_seconds")
    if setup.undo and not table.rematch_of and not _suits_undo(table):
        yield Fault("undo", "undo")
    if setup.visibility == "public" and not setup.key_name and _holds_a_second_hand(table):
        yield Fault("visibility", "public_external")
    yield from _faults_in_event(table, now)
    for number, deal in enumerate(table.deals):
        misfits = [*wrong_length(f"deals.{number}.hands", deal, variant.size)]
        for seat, cards in enumerate(deal):
            misfits += wrong_length(f"deals.{number}.hands.{seat}.cards", cards, variant.hand_size)
        yield from misfits
        if not misfits and (absent := set(deck.cards).difference(*deal)):
            facts = {"deck": setup.rules.deck, "cards": deck.sorted(absent)}
            yield Fault(f"deals.{number}", "whole_deck", facts)


def _faults_in_event(table: Table, now: int) -> Iterator[Fault]:
    setup = table.setup
    if setup.preset_seed and table.deals:
        yield from clash("seed_or_deals", "seed", "deals")
    if (setup.preset_seed or setup.sealed) and setup.visibility == "public":
        yield from clash("public_seed", "visibility", "seed" if setup.preset_seed else "sealed")
    if setup.ends_at and setup.game_seconds:
        yield from clash("ends_at_or_seconds", "ends_at", "game_seconds")
    if setup.starts_at is not None and abs(setup.starts_at - now) > _MOST_MS_AHEAD:
        yield Fault("starts_at", "starts_at", {"days": MOST_DAYS_AHEAD})
    if setup.ends_at is not None and not 0 < setup.ends_at - (setup.starts_at or now) <= _MOST_MS_AHEAD:
        yield Fault("ends_at", "ends_at", {"days": MOST_DAYS_AHEAD})


def _suits_undo(table: Table) -> bool:
    is_alone = (
        len(table.people) == 1 and not table.open_seats and not any(seat.external for seat in table.seats)
    )
    return is_alone and table.setup.assistance and not table.setup.late_join


def _holds_a_second_hand(table: Table) -> bool:
    """Through a bot of the creator's own, which a stranger's app may show as any other bot."""
    external = sum(seat.external for seat in table.seats)
    return external > 0 and external + len(table.people) > 1
