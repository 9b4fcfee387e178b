"""How the `normal` bot plays while a nil is at stake: its own, its partner's or an opponent's.

The weights and chances here are those with which the coach finds the least fault.
"""

from functools import partial

from spades.bots.normal import stakes
from spades.bots.normal.advice import Advice
from spades.bots.normal.inference import Reading
from spades.bots.normal.nil_odds import has_cover
from spades.bots.position import Position
from spades.rules.cards import Card
from spades.rules.moves import Play

# The chance of a nil being forced to win, from which its partner covers it, and an opponent stays under.
_WORTH_COVERING, _WORTH_STAYING_UNDER = 0.05, 0.1
# The same chance, from which a card is too low to lead to a partner's nil.
_TOO_LOW_TO_LEAD = 0.5
# The chance from which a nil's partner is counted on to overtake it.
_SURELY_COVERED = 0.9
# With fewer tricks to spare than this, the contract comes before an attack on a nil.
_FEW_TO_SPARE = 2
# A nil leads a card only if this many can beat it.
_EASILY_COVERED = 2


def keep_nil(position: Position, reading: Reading) -> Advice:
    def danger(card: Card) -> int:
        # A spade can't be thrown away later without trumping, and low cards in its suit shield a high one.
        return 4 * (card in position.deck.spades) - position.higher_unseen(card) - reading.length(card)

    if reading.losing:
        return Advice(Play(max(reversed(reading.losing), key=danger)), "duck_for_nil")
    if not reading.to_play:
        return Advice(Play(reading.cards[-1]), "win_high")
    beatable = [card for card in reading.cards if position.higher_unseen(card) >= _EASILY_COVERED]
    if beatable and not position.trick and has_cover(position):
        card = min(beatable, key=lambda card: (reading.length(card), position.higher_unseen(card)))
        return Advice(Play(card), "lead_short_for_nil")
    return Advice(Play(max(reading.cards, key=position.higher_unseen)), "lowest_for_nil")


def cover_nil(position: Position, reading: Reading) -> Advice | None:
    partner, best = position.partner, reading.best
    if partner is None or not position.on_nil(partner):
        return None
    if not best:
        return _lead_to_cover(position, reading, partner)
    if reading.partner_is_winning and not reading.winning and not reading.to_play:
        return None
    if reading.winning and reading.partner_is_winning:
        return Advice(Play(reading.winning[0]), "overtake_nil")
    risk = partial(reading.odds.of_having_to_beat, partner)
    if reading.winning and partner in reading.to_play and risk(best) > _WORTH_COVERING:
        return Advice(Play(min(reading.winning, key=risk)), "play_high_to_cover")
    can_wait = not stakes.needs_more_than_spades(position) or (
        reading.can_follow and stakes.spare_tricks(position) > 1
    )
    if can_wait and stakes.needs_this_trick(position, reading) is None:
        return Advice(Play(reading.least_useful), "keep_cover")
    return None


def _lead_to_cover(position: Position, reading: Reading, partner: int) -> Advice:
    odds, needs_tricks = reading.odds, stakes.needs_more_than_spades(position)

    def shelter(card: Card) -> float:
        is_spade = card in position.deck.spades
        return (
            8 * (needs_tricks and not position.higher_unseen(card))
            + 8 * max(odds.of_a_ruff(seat, card) for seat in position.opponents)
            + 2 * (reading.length(card) == 1 and not is_spade)
            - 16 * (odds.of_having_to_beat(partner, card) > _TOO_LOW_TO_LEAD)
            - 4 * reading.guards_a_king(card)
            - 2 * odds.of_a_higher_card(partner, card)
            - is_spade
        )

    card = max(reading.cards, key=shelter)
    is_safe = not odds.of_a_higher_card(partner, card)
    return Advice(Play(card), "lead_to_cover" if is_safe else "lead_high_to_cover")


def attack_nil(position: Position, reading: Reading) -> Advice | None:
    nils, best, needed = reading.rival_nils, reading.best, position.needed_by(position.team)
    if not nils:
        return None
    team = stakes.needs_this_trick(position, reading)
    at_stake = 0 if team is None else stakes.of_contract(position, team)
    if best and reading.winner in nils and reading.losing:
        cover = position.variant.partner_of(reading.winner)
        is_covered = cover in reading.to_play and reading.odds.of_beating(cover, best) >= _SURELY_COVERED
        if stakes.of_nil(position, reading.winner) >= at_stake and not (needed and is_covered):
            return Advice(Play(reading.least_useful), "leave_it_to_the_nil")
    is_tight = stakes.needs_more_than_spades(position) and position.tricks_left - needed < _FEW_TO_SPARE
    if team is not None or is_tight:
        return None
    if not best:
        return _lead_at_nil(position, reading, nils[0])
    chances = (reading.odds.of_having_to_beat(nil, best) for nil in nils if nil in reading.to_play)
    if max(chances, default=0) > _WORTH_STAYING_UNDER:
        return Advice(Play(reading.least_useful), "stay_under_nil")
    return None


def _lead_at_nil(position: Position, reading: Reading, nil: int) -> Advice | None:
    odds, partner = reading.odds, position.partner

    def threat(card: Card) -> float:
        """A suit's lowest card is kept for later, when the nil has spent its own low ones."""
        return (
            2 * odds.of_a_higher_card(nil, card)
            + (partner is not None and odds.of_a_ruff(partner, card))
            - reading.is_lowest(card)
            - (not position.higher_unseen(reading.own_suit(card)[0]))
            - 4 * (card in position.deck.spades and not reading.is_long_in_spades)
        )

    card = max((card for card in reading.cards if position.higher_unseen(card)), key=threat, default=None)
    if card is None:
        return None
    return Advice(Play(card), "lead_low_at_nil" if odds.of_a_higher_card(nil, card) else "wait_for_the_nil")
