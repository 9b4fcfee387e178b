"""Whether the `normal` bot bids before it has seen its cards."""

from statistics import NormalDist

from spades.bots.normal import stakes
from spades.bots.normal.advice import Advice
from spades.bots.normal.nil_odds import has_cover, unseen_nil_chance
from spades.bots.position import Position
from spades.rules.bidding import NIL, bidders
from spades.rules.moves import BlindBid
from spades.rules.scoring import sighted_points

# What an average hand's tricks are worth.
_AN_ORDINARY_BID = 30
# What it is worth to choose between a nil and a contract with the cards in sight, as a share of the stake.
_THE_CHOICE = 0.1
_FAR_BEHIND = 200
_NEAR_THE_END = 100
# The least chance of a blind contract that it will stake a game that is slipping away on.
_WORTH_A_TRY = 0.3
# How widely the tricks of an unseen team vary, by its number of seats.
_SPREAD = {1: 1.8, 2: 2.0}
# A team that looks bids this much under its share of the tricks, and makes that this often.
_UNDERBID, _MADE_IN_SIGHT = 0.7, 0.88


def advise_blind(position: Position) -> Advice:
    contracts = [bid for bid in position.legal_bids if bid != NIL]
    if position.action == "blind_nil" or NIL in position.legal_bids:
        advice = _advise_nil(position)
        if not contracts or advice.move == BlindBid(NIL):
            return advice
    return _advise_contract(position, contracts)


def _advise_contract(position: Position, contracts: list[int]) -> Advice:
    rules, tricks = position.rules, _unseen_tricks(position)

    def chance(bid: int) -> float:
        return 1 - tricks.cdf(bid - 0.5)

    def worth(bid: int, made: float, times: int) -> float:
        missed = times * sighted_points(rules, bid, made=False) - stakes.of_a_set(position, position.team)
        return made * times * sighted_points(rules, bid, made=True) + (1 - made) * missed

    bid = max(contracts, key=lambda bid: worth(bid, chance(bid), 2))
    odds = {"bid": bid, "percent": _percent(chance(bid))}
    if worth(bid, chance(bid), 2) > worth(round(tricks.mean - _UNDERBID), _MADE_IN_SIGHT, 1):
        return Advice(BlindBid(bid), "blind_bid_pays", odds)
    behind = _behind_at_the_end(position)
    if behind >= 10 * bid and chance(bid) >= _WORTH_A_TRY:
        return Advice(BlindBid(bid), "blind_bid_to_catch_up", {"behind": behind})
    return Advice(BlindBid(), "look_before_bidding", odds)


def _unseen_tricks(position: Position) -> NormalDist:
    """The team's even share of those that the bids so far leave over."""
    variant = position.variant
    in_turn = bidders(position.rules, position.first_seat, position.bids, position.blind_seats)
    # A blind bid says nothing of anyone's cards.
    seen = [
        bid
        for seat in in_turn
        if (bid := position.bids[seat]) is not None and seat not in position.blind_seats
    ]
    seats = len(variant.seats_of(position.team))
    left_over = variant.hand_size - sum(seen) - len(seen) * _UNDERBID / seats
    return NormalDist(left_over * seats / (variant.size - len(seen)), _SPREAD[seats])


def _behind_at_the_end(position: Position) -> int:
    """How far, once the leader may well win with this hand."""
    rules, theirs = position.rules, max(position.scores[team] for team in position.rivals)
    ending = theirs >= rules.target_score - _NEAR_THE_END or position.hand_number == rules.max_hands
    return theirs - position.scores[position.team] if ending else 0


def _percent(chance: float) -> int:
    return min(5 * round(20 * chance), 95)


def _advise_nil(position: Position) -> Advice:
    look, go_blind = BlindBid(None, position.action), BlindBid(NIL, position.action)
    if not has_cover(position):
        return Advice(look, "look_first_alone" if position.partner is None else "look_first_to_cover")
    rules = position.rules
    chance = unseen_nil_chance(position, rules.blind_nil_pass)
    odds = {"percent": _percent(chance)}
    if rules.blind_nil_points * (2 * chance - 1) > _worth_of_looking(position):
        return Advice(go_blind, "blind_nil_pays", odds)

    behind = _behind_at_the_end(position)
    if behind >= _FAR_BEHIND and rules.blind_nil_points > rules.nil_points:
        return Advice(go_blind, "blind_nil_to_catch_up", {"behind": behind})
    return Advice(look, "look_first", odds)


def _worth_of_looking(position: Position) -> float:
    rules = position.rules
    nil = rules.nil_points * (2 * unseen_nil_chance(position, rules.nil_pass) - 1)
    if rules.bidding == "suicide":
        # The team has a nil either way, and the first to bid chooses whose it is.
        return nil if position.partners_bid else nil + 4 * _THE_CHOICE * rules.nil_points
    return max(nil, _AN_ORDINARY_BID) + _THE_CHOICE * rules.nil_points
