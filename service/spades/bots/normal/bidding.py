"""How the `normal` bot bids."""

from spades.bots.normal.advice import Advice
from spades.bots.normal.counting import likely_tricks, nil_chance
from spades.bots.position import Position
from spades.rules.bidding import NIL
from spades.rules.moves import Bid, BlindNil

_SAFE_NIL = 0.66
# For a nil that nobody will cover.
_SAFE_UNCOVERED_NIL = 0.95
_FAR_BEHIND = 200
_NEAR_THE_END = 100


def advise_blind_nil(position: Position) -> Advice:
    """A blind nil fails more often than not, so it is for a game that is otherwise lost."""
    rules, ours = position.rules, position.scores[position.team]
    theirs = max(position.scores[team] for team in position.rivals if team not in position.resigned)
    ending = theirs >= rules.target_score - _NEAR_THE_END or position.hand_number == rules.max_hands
    worth_it = rules.blind_nil_points > rules.nil_points and position.partners_bid != NIL
    if ending and worth_it and theirs - ours >= _FAR_BEHIND:
        return Advice(BlindNil(True), "blind_nil_to_catch_up", {"behind": theirs - ours})
    return Advice(BlindNil(False), "look_first")


def advise_bid(position: Position) -> Advice:
    legal = position.legal_bids
    if len(legal) == 1:
        return Advice(Bid(legal[0]), "only_bid")
    tricks = likely_tricks(position, position.held)
    counted = _share_of_the_hand(position, tricks)
    bid = min((bid for bid in legal if bid != NIL), key=lambda bid: abs(bid - counted))
    if NIL in legal:
        chance = nil_chance(position, position.held)
        safe = _SAFE_UNCOVERED_NIL if position.partners_bid == NIL or position.partner is None else _SAFE_NIL
        if chance >= safe and position.rules.nil_points * (2 * chance - 1) > 5 * tricks:
            return Advice(Bid(NIL), "safe_nil")
        if _nil_is_the_lesser_evil(position, chance, bid - tricks):
            return Advice(Bid(NIL), "nil_is_safer")
    if bid != counted:
        return Advice(Bid(bid), "nearest_bid", {"tricks": counted})
    return Advice(Bid(bid), "count_winners", {"tricks": counted})


def _share_of_the_hand(position: Position, tricks: float) -> int:
    if position.partners_bid == NIL:
        # A partner who ducks leaves more tricks to take.
        tricks += 0.5
    unclaimed = position.variant.hand_size - sum(bid or 0 for bid in position.bids)
    # Rounded mostly down, since a set costs far more than a bag.
    return max(min(int(tricks + 0.15), unclaimed), 1)


def _nil_is_the_lesser_evil(position: Position, chance: float, overbid: float) -> bool:
    if position.rules.bidding == "suicide":
        # One partner must bid nil, and this hand is fitter for it than most.
        return chance >= 0.2
    return overbid >= 1.5 and chance >= 0.5 and position.partners_bid != NIL
