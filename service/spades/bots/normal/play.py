"""Which card the `normal` bot plays: first it settles what the trick is for, then how to get that."""

from spades.bots.normal.advice import Advice
from spades.bots.normal.nils import attack_nil, cover_nil, keep_nil
from spades.bots.normal.reading import Reading
from spades.bots.position import Position
from spades.rules.cards import Card
from spades.rules.moves import Play

# With no more tricks to spare than this, a set is worth more than the bags that it risks.
_SPARE_TRICKS_FOR_A_SET = 2


def advise_play(position: Position) -> Advice:
    if len(position.legal_cards) == 1:
        return Advice(Play(position.legal_cards[0]), "only_card")
    reading = Reading(position)
    if position.on_nil(position.seat):
        return keep_nil(position, reading)
    if advice := cover_nil(position, reading) or attack_nil(position, reading):
        return advice
    if not _wants_tricks(position):
        return _avoid_bags(position, reading)
    card, why = _follow(position, reading) if position.trick else _lead(position, reading)
    return Advice(Play(card), why)


def _wants_tricks(position: Position) -> bool:
    rules, left = position.rules, position.tricks_left
    ours = position.needed_by(position.team)
    theirs = sum(needed for needed in map(position.needed_by, position.rivals) if needed <= left)
    helps = position.bids[position.seat] != 0 or rules.failed_nil_tricks == "count"
    if (helps and 0 < ours <= left) or ours > left or not rules.bag_penalty:
        return True
    near_penalty = position.bags[position.team] >= rules.bag_limit - 2
    return theirs > 0 and left - theirs <= (0 if near_penalty else _SPARE_TRICKS_FOR_A_SET)


def _lead(position: Position, reading: Reading) -> tuple[Card, str]:
    deck = position.deck
    side_cards = [card for card in reading.cards if card not in deck.spades]
    if winners := [card for card in side_cards or reading.cards if reading.holds_up(card)]:
        return winners[0], "cash_winner"
    if not side_cards:
        return reading.cards[0], "lead_low"

    def promise(card: Card) -> tuple[bool, bool, bool, int]:
        suit = deck.suit[card]
        ruffed = any((seat, suit) in position.voids for seat in position.opponents)
        guards_a_king = any(position.higher_unseen(each) == 1 for each in deck.of_suit(position.held, suit))
        return (
            not ruffed,
            (position.partner, suit) in position.voids,
            not guards_a_king,
            -reading.length(card),
        )

    card = max(side_cards, key=promise)
    ruff = (position.partner, deck.suit[card]) in position.voids and not position.on_nil(position.partner)
    return card, "lead_for_ruff" if ruff else "lead_low"


def _follow(position: Position, reading: Reading) -> tuple[Card, str]:
    cheapest, partner_leads = reading.cards[0], reading.partner_is_winning
    if partner_leads and reading.best and reading.holds_up(reading.best):
        return cheapest, "partner_has_it"
    if sure := [card for card in reading.winning if reading.holds_up(card)]:
        if position.deck.suit[sure[0]] == position.deck.suit[position.trick[0].card]:
            return sure[0], "win_cheaply"
        if not position.higher_unseen(sure[0]) and cheapest not in position.deck.spades:
            return cheapest, "keep_top_spade"
        return sure[0], "ruff"
    if not reading.winning:
        return cheapest, "cannot_win"
    if position.partner in reading.to_play:
        return cheapest, "second_hand_low"
    if len(reading.to_play) > 1:
        return cheapest, "wait_for_a_surer_trick"
    if partner_leads and reading.best and position.higher_unseen(reading.best) <= 2:
        return cheapest, "partner_has_it"
    return reading.winning[-1], "third_hand_high"


def _avoid_bags(position: Position, reading: Reading) -> Advice:
    if not position.trick:
        card = max(reading.cards, key=position.higher_unseen)
    elif reading.losing:
        card = reading.losing[-1]
    elif reading.to_play:
        card = reading.cards[0]
    else:
        return Advice(Play(reading.cards[-1]), "win_high")
    return Advice(Play(card), "avoid_bags")
