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
_WORTH_COVERING, _WORTH_STAYING_UNDER = 0.05, 0.18
# The same chance, from which a high card is covered, since a nil seldom holds the few that beat it.
_WORTH_COVERING_A_HIGH_CARD = 0.4
# And from which a card is too low to lead to a partner's nil, or low enough to lead at an opponent's.
_TOO_LOW_TO_LEAD, _LOW_ENOUGH_TO_LEAD = 0.7, 0.14
# The chance from which a nil's partner is counted on to overtake it.
_SURELY_COVERED = 0.9


def keep_nil(position: Position, reading: Reading) -> Advice:
    def danger(card: Card) -> int:
        # A spade can't be thrown away later without trumping, and low cards in its suit shield a high one.
        return 4 * (card in position.deck.spades) - position.higher_unseen(card) - reading.length(card)

    if reading.losing:
        return Advice(Play(max(reversed(reading.losing), key=danger)), "duck_for_nil")
    if not reading.to_play:
        return Advice(Play(reading.cards[-1]), "win_high")
    beatable = [card for card in reading.cards if position.higher_unseen(card)]
    if beatable and not position.trick and has_cover(position):
        side_cards = [card for card in beatable if card not in reading.spades]
        card = min(
            side_cards or beatable, key=lambda card: (reading.length(card), position.higher_unseen(card))
        )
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
    risk, spare = partial(reading.odds.of_having_to_beat, partner), stakes.spare_tricks(position)
    is_high = reading.losing and reading.chance_to_hold(best) > 0.5
    worth_it = _WORTH_COVERING_A_HIGH_CARD if is_high else _WORTH_COVERING
    if reading.winning and partner in reading.to_play and risk(best) > worth_it:
        return Advice(Play(min(reading.winning, key=risk)), "play_high_to_cover")
    may_set = stakes.rivals_need(position) and spare <= 3 and position.tricks_left <= 10
    if may_set and reading.can_follow and reading.likely_winners:
        return Advice(Play(reading.likely_winners[0]), "win_cheaply")
    can_wait = spare > 2 or not stakes.needs_more_than_spades(position)
    if can_wait and stakes.needs_this_trick(position, reading) is None:
        return Advice(Play(reading.least_useful), "keep_cover")
    return None


def _lead_to_cover(position: Position, reading: Reading, partner: int) -> Advice:
    odds, needs_tricks = reading.odds, stakes.needs_more_than_spades(position)
    may_set = stakes.spare_tricks(position) <= 1

    def shelter(card: Card) -> float:
        """Best is the top of a sequence, in a suit that will outlast the nil's."""
        is_side, own = card not in position.deck.spades, reading.own_suit(card)
        equals = [each for each in own if position.higher_unseen(each) == position.higher_unseen(card)]
        return (
            4 * (own[0] in equals)
            + 2 * (len(equals) > 1)
            + 2 * (not odds.of_a_higher_card(partner, card))
            + 3 * (len(own) > odds.length(partner, card) + 1)
            + 4 * (is_side and len(own) == 1 and position.tricks_left > 6)
            + 0.5 * reading.unseen_in_suit(card) * ((needs_tricks and is_side) - may_set)
            - 2 * reading.guards_a_king(card)
            - 4 * (odds.of_having_to_beat(partner, card) > _TOO_LOW_TO_LEAD)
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
    if team is not None:
        return None
    if not best:
        return _lead_at_nil(position, reading, nils[0])
    chances = [reading.odds.of_having_to_beat(nil, best) for nil in nils if nil in reading.to_play]
    can_wait = reading.can_follow and reading.losing and stakes.spare_tricks(position) > 3
    if chances and (can_wait or max(chances) > _WORTH_STAYING_UNDER):
        return Advice(Play(reading.least_useful), "stay_under_nil")
    return Advice(Play(reading.cards[-1]), "shed_high_card") if _can_shed_highest(position, reading) else None


def _can_shed_highest(position: Position, reading: Reading) -> bool:
    """It takes low cards to set a nil. A hand that is left with high ones ends up covering it."""
    highest, needs_tricks = reading.cards[-1], stakes.needs_more_than_spades(position)
    is_top = not position.higher_unseen(highest)
    if highest not in reading.winning or reading.length(highest) == 1:
        return False
    is_settled = not needs_tricks and not stakes.rivals_need(position)
    if is_settled and highest in reading.spades and (is_top or not reading.losing):
        return True
    if reading.to_play or stakes.spare_tricks(position) <= 1:
        return False
    return not (is_top and needs_tricks) if reading.partner_is_winning else reading.can_follow


def _lead_at_nil(position: Position, reading: Reading, nil: int) -> Advice | None:
    odds, partner = reading.odds, position.partner
    can_wait = stakes.spare_tricks(position) > 1

    def threat(card: Card) -> float:
        """Best is a suit with no high card in hand. Its lowest is kept until the nil has spent its own."""
        is_spade, own = card in position.deck.spades, reading.own_suit(card)
        forces = odds.of_having_to_beat(nil, card)
        lower_unseen = reading.unseen_in_suit(card) - position.higher_unseen(card)
        return (
            3 * (forces > _LOW_ENOUGH_TO_LEAD)
            + odds.of_a_higher_card(nil, card)
            + 3 * odds.of_a_higher_card(nil, own[0])
            + 2 * (partner is not None and odds.of_a_ruff(partner, card))
            - 3 * (card == own[-1] and (is_spade or len(own) > 1))
            - 1.5 * (not position.higher_unseen(own[0]))
            - (is_spade and not reading.is_long_in_spades)
            - 3 * forces * (is_spade and can_wait)
            - 0.5 * lower_unseen * (reading.spades_held <= 3)
        )

    card = max((card for card in reading.cards if position.higher_unseen(card)), key=threat, default=None)
    if card is None:
        return None
    return Advice(Play(card), "lead_low_at_nil" if odds.of_a_higher_card(nil, card) else "wait_for_the_nil")
