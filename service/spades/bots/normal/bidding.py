"""How the `normal` bot bids."""

from spades.bots.normal.advice import Advice
from spades.bots.normal.counting import likely_tricks
from spades.bots.normal.nil_odds import has_cover, nil_chance, unseen_nil_chance
from spades.bots.position import Position
from spades.rules.bidding import NIL
from spades.rules.moves import Bid

# Added to a count before it is cut to a whole number. It is small, since a set costs far more than a bag.
_ROUNDING = {"partnership": 0.3, "solo": 0.15, "three_player": -0.15}
# What a partner's nil adds to one's tricks, by the number of cards passed. It ducks, and passes winners.
_TRICKS_FROM_A_NIL = (0.5, 1.4, 1.9, 2.2, 2.4)
# Big hands' winners fall on each other: this share of its own tricks over four, and of its partner's.
_A_BIG_HAND, _OWN_OVERLAP, _PARTNERS_OVERLAP = 4, 0.4, 0.6
# What a nil costs its side in bags and in tricks spent on cover, beyond those that it gives up.
_THE_COVER = 15
# What a trick is worth, with the sets that it brings, and what it costs to bid one that the hand can't take.
_A_TRICK, _AN_OVERBID_TRICK = 16, 25
# The tricks that it leaves out of its count where sets can lose the game, and before the one that would.
_HELD_BACK, _HELD_BACK_AT_THE_LAST = 0.6, 1.1
# A hint calls a nil safe from this chance up.
_SAFE_NIL = 0.7
# In suicide, the first partner takes the nil with this share of an average hand's chance.
_FIT_FOR_THE_NIL = 0.8
_CLEARLY_RISKIER = 0.1


def advise_bid(position: Position) -> Advice:
    legal = position.legal_bids
    if len(legal) == 1:
        return Advice(Bid(legal[0]), "only_bid")
    tricks = likely_tricks(position)
    counted = _share_of_the_hand(position, tricks)
    bid = min(
        (bid for bid in legal if bid != NIL or _zero_is_a_number(position)),
        key=lambda bid: abs(bid - counted),
    )
    if NIL in legal and not _zero_is_a_number(position):
        chance = nil_chance(position)
        if _prefers_nil(position, chance, tricks, bid):
            return Advice(Bid(NIL), _why_nil(position, chance))
    if bid != counted:
        why = "nearest_bid" if position.rules.nil_points and NIL in legal else "nearest_number"
        return Advice(Bid(bid), why, {"tricks": counted})
    if position.loses_if_set(position.team):
        return Advice(Bid(bid), "one_set_from_losing", {"tricks": counted})
    return Advice(
        Bid(bid), "count_the_pass" if _cards_coming(position) else "count_winners", {"tricks": counted}
    )


def _zero_is_a_number(position: Position) -> bool:
    return position.rules.bidding == "free" and not position.rules.nil_points


def _share_of_the_hand(position: Position, tricks: float) -> int:
    if position.partner is not None:
        tricks -= _OWN_OVERLAP * max(tricks - _A_BIG_HAND, 0)
        tricks -= _PARTNERS_OVERLAP * max((position.partners_bid or 0) - _A_BIG_HAND, 0)
    if position.on_nil(position.partner) or _cards_coming(position):
        tricks += _TRICKS_FROM_A_NIL[_cards_coming(position)]
    if position.rules.sets_to_lose:
        tricks -= _HELD_BACK_AT_THE_LAST if position.loses_if_set(position.team) else _HELD_BACK
    counted, hand_size = int(tricks + _ROUNDING[position.rules.variant]), position.variant.hand_size
    if counted > hand_size - sum(bid or 0 for bid in position.bids):
        # More is claimed than there is. It gives way by only one trick, since a high bid may be a bluff.
        counted -= 1
    return max(
        min(counted, hand_size - (position.partners_bid or 0)), 0 if _zero_is_a_number(position) else 1
    )


def _cards_coming(position: Position) -> int:
    """How many the partner will pass, for a nil that it has bid."""
    rules = position.rules
    if position.partners_bid != NIL:
        return 0
    return (rules.blind_nil_pass if position.partner in position.blind_seats else 0) or rules.nil_pass


def _prefers_nil(position: Position, chance: float, tricks: float, bid: int) -> bool:
    rules = position.rules
    if rules.bidding == "suicide":
        # One partner must bid nil, and the other's hand may well be worse for it.
        return chance >= _FIT_FOR_THE_NIL * unseen_nil_chance(position, rules.nil_pass)
    if position.partners_bid == NIL and (rules.double_nil == "joint" or _cards_coming(position)):
        return False
    overbid = max(bid - tricks - 1, 0)
    if rules.nil_pass and position.partners_bid is None:
        if chance < unseen_nil_chance(position, rules.nil_pass) - _CLEARLY_RISKIER:
            # A team passes once, and the partner's hand is likely to be the fitter for it.
            return False
        # The partner can still bid the winners that it is passed.
        tricks = max(tricks - _TRICKS_FROM_A_NIL[rules.nil_pass], 0)
    given_up = _A_TRICK * tricks + _THE_COVER * (position.partner is not None) - _AN_OVERBID_TRICK * overbid
    return rules.nil_points * (2 * chance - 1) > given_up


def _why_nil(position: Position, chance: float) -> str:
    if not position.rules.nil_points:
        return "zero_is_safer"
    if chance < _SAFE_NIL:
        return "nil_is_safer"
    if position.rules.nil_pass and has_cover(position):
        return "nil_after_the_pass"
    return "nil_with_cover" if (position.partners_bid or 0) >= 5 else "safe_nil"
