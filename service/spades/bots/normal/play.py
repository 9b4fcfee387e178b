"""Which card the `normal` bot plays: first it settles what the trick is for, then how to get that."""

from spades.bots.normal import stakes
from spades.bots.normal.advice import Advice
from spades.bots.normal.inference import Reading
from spades.bots.normal.nils import attack_nil, cover_nil, keep_nil
from spades.bots.position import Position
from spades.rules.cards import SPADES, Card
from spades.rules.moves import Play

# Out of the suit led, it keeps its spades if its partner's card has this chance to hold the trick.
_LIKELY_TO_HOLD = 0.4
# Or if its partner, yet to play, has this chance to win it; or the lesser, if a ruff may well be wasted.
_LIKELY_TO_WIN, _MAY_WIN = 0.85, 0.3
# A ruff with no more than this chance to hold may well be wasted.
_SAFE_RUFF = 0.6


def advise_play(position: Position) -> Advice:
    if len(position.legal_cards) == 1:
        return Advice(Play(position.legal_cards[0]), "only_card")
    reading = Reading(position)
    if reading.are_all_equal:
        return Advice(Play(reading.cards[0]), "equal_cards")
    if position.on_nil(position.seat):
        return keep_nil(position, reading)
    for adviser in (cover_nil, attack_nil, _decide_a_contract):
        if advice := adviser(position, reading):
            return advice
    if stakes.wants_tricks(position) and not _spades_can_do_the_rest(position, reading):
        card, why = _follow(position, reading) if position.trick else _lead(position, reading)
        return Advice(Play(card), why)
    card = _duck(position, reading)
    if reading.is_sure(card):
        return Advice(Play(reading.cards[-1]), "win_high")
    if not stakes.helps_contract(position, position.seat):
        return Advice(Play(card), "tricks_do_not_count")
    return Advice(Play(card), "spades_suffice" if position.needed_by(position.team) else "avoid_bags")


def _decide_a_contract(position: Position, reading: Reading) -> Advice | None:
    """Nothing is held back from a trick that a contract hangs on."""
    team = stakes.needs_this_trick(position, reading)
    if team is None or not reading.best or not reading.winning:
        return None
    partner_leads = reading.partner_is_winning and stakes.helps_contract(position, position.partner)
    if partner_leads and reading.holds_up(reading.best):
        return None
    sure = reading.likely_winners
    if not sure and reading.can_follow and (partner_leads or position.partner in reading.to_play):
        # The partner is as likely to win it.
        return None
    card = sure[0] if sure else reading.winning[-1]
    return Advice(Play(card), "need_every_trick" if team == position.team else "win_to_set")


def _lead(position: Position, reading: Reading) -> tuple[Card, str]:
    odds, partner, spades = reading.odds, position.partner, reading.spades
    side_cards = [card for card in reading.cards if card not in spades]
    top = [card for card in spades if not position.higher_unseen(card)]
    is_close = partner is not None and stakes.spare_tricks(position) <= 1
    if top and is_close and stakes.is_tight(position):
        return top[0], "cash_winner"
    have_spades = all((seat, SPADES) not in position.voids for seat in position.opponents)
    draws = is_close and have_spades and reading.is_long_in_spades and len(spades) > 1
    if draws or not side_cards:
        # A lone top spade is kept to win the lead back.
        if top and 2 * len(top) >= min(len(spades), reading.unseen_in_suit(top[0])):
            return top[0], "cash_winner"
        return spades[0], "draw_spades" if side_cards else "lead_low_spade"
    if winners := [card for card in reading.likely_winners if card not in spades]:
        return winners[0], "cash_winner"
    if position.tricks_left <= 6 and reading.spades_held <= 1:
        return side_cards[-1], "lead_high"

    def promise(card: Card) -> float:
        """A suit for the partner to trump, and the opponents not to."""
        theirs = max(odds.of_a_ruff(seat, card) for seat in position.opponents)
        return -8 * theirs + (-reading.length(card) if partner is None else 2 * odds.of_a_ruff(partner, card))

    card = max(side_cards, key=promise)
    is_void = (partner, position.deck.suit[card]) in position.voids
    if partner is not None and is_void and odds.of_a_ruff(partner, card):
        return card, "lead_for_ruff"
    return card, "lead_low" if all(map(position.higher_unseen, side_cards)) else "lead_past_a_ruff"


def _follow(position: Position, reading: Reading) -> tuple[Card, str]:
    # Under some rules a failed nil's tricks do nothing for the contract.
    is_wasted = position.needed_by(position.team) and not stakes.helps_contract(position, position.partner)
    cheapest, partner_leads = reading.least_useful, reading.partner_is_winning and not is_wasted
    left_to_partner = cheapest, "partner_has_it" if cheapest in reading.losing else "must_overtake"
    if partner_leads and reading.best and _can_be_left(reading, reading.best):
        return left_to_partner
    if not reading.winning:
        return cheapest, "cannot_win"
    if not reading.can_follow:
        return _ruff_or_discard(position, reading)
    if reading.likely_winners:
        return reading.likely_winners[0], "win_cheaply"
    if position.partner in reading.to_play:
        return cheapest, "second_hand_low"
    if len(reading.to_play) > 1:
        return cheapest, "wait_for_a_surer_trick"
    if partner_leads and reading.best and position.higher_unseen(reading.best) <= 1:
        return left_to_partner
    return reading.winning[-1], "third_hand_high"


def _can_be_left(reading: Reading, card: Card) -> bool:
    return reading.holds_up(card) if reading.can_follow else reading.chance_to_hold(card) > _LIKELY_TO_HOLD


def _ruff_or_discard(position: Position, reading: Reading) -> tuple[Card, str]:
    partner, winning, has_plenty = position.partner, reading.winning, len(reading.winning) > 3
    may_discard = reading.losing and partner is not None and not position.on_nil(partner)
    if may_discard and reading.best and partner in reading.to_play:
        chance = reading.odds.of_beating(partner, reading.best)
        is_wasted = reading.rival_nils or reading.chance_to_hold(winning[0]) <= _SAFE_RUFF
        is_needless = chance > _LIKELY_TO_WIN and not has_plenty and not stakes.is_tight(position)
        if is_needless or (is_wasted and chance > _MAY_WIN):
            return reading.least_useful, "partner_may_win"
    if reading.rival_nils:
        if (card := _ruff_against_a_nil(position, reading)) != winning[0]:
            return card, "ruff_high"
    elif may_discard and stakes.spare_tricks(position) > 2 and not stakes.bags_are_free(position):
        side_cards = (card for card in reading.losing if card not in reading.spades)
        if beatable := [card for card in side_cards if position.higher_unseen(card)]:
            return beatable[-1], "tricks_to_spare"
    if has_plenty and 0 < position.higher_unseen(winning[1]) < position.higher_unseen(winning[0]):
        return winning[1], "ruff_and_keep_lowest"
    return winning[0], "ruff"


def _ruff_against_a_nil(position: Position, reading: Reading) -> Card:
    """The highest spade that neither contract has a use for."""
    if stakes.rivals_need(position) and not position.sure_spades and reading.likely_winners:
        return reading.likely_winners[0]
    keeps_top = stakes.needs_more_than_spades(position)
    spare = [card for card in reading.winning if position.higher_unseen(card) or not keeps_top]
    return spare[-1] if spare else reading.winning[0]


def _spades_can_do_the_rest(position: Position, reading: Reading) -> bool:
    """Only alone, where nobody else is counting on this seat's tricks, and only if ducking costs no spade."""
    can_lose = reading.losing or reading.to_play
    if position.partner is not None or stakes.bags_are_free(position) or not can_lose:
        return False
    is_enough = 0 < position.needed_by(position.team) <= position.sure_spades
    return is_enough and _duck(position, reading) not in position.deck.spades


def _duck(position: Position, reading: Reading) -> Card:
    if not position.trick:
        return max(reading.cards, key=position.higher_unseen)
    return reading.losing[-1] if reading.losing and not reading.rival_nils else reading.least_useful
