"""Whether the `normal` bot bids nil before it has seen its cards."""

from spades.bots.normal.advice import Advice
from spades.bots.normal.nil_odds import has_cover, unseen_nil_chance
from spades.bots.position import Position
from spades.rules.moves import BlindNil

# What an average hand's tricks are worth.
_AN_ORDINARY_BID = 30
# What it is worth to choose between a nil and a contract with the cards in sight, as a share of the stake.
_THE_CHOICE = 0.1
_FAR_BEHIND = 200
_NEAR_THE_END = 100


def advise_blind_nil(position: Position) -> Advice:
    if not has_cover(position):
        return Advice(
            BlindNil(False), "look_first_alone" if position.partner is None else "look_first_to_cover"
        )
    rules = position.rules
    chance = unseen_nil_chance(position, rules.blind_nil_pass)
    odds = {"percent": min(5 * round(20 * chance), 95)}
    if rules.blind_nil_points * (2 * chance - 1) > _worth_of_looking(position):
        return Advice(BlindNil(True), "blind_nil_pays", odds)

    ours, theirs = position.scores[position.team], position.scores[position.rivals[0]]
    ending = theirs >= rules.target_score - _NEAR_THE_END or position.hand_number == rules.max_hands
    looking_does_as_well = rules.blind_nil_points <= rules.nil_points
    if ending and theirs - ours >= _FAR_BEHIND and not looking_does_as_well:
        return Advice(BlindNil(True), "blind_nil_to_catch_up", {"behind": theirs - ours})
    return Advice(BlindNil(False), "look_first", odds)


def _worth_of_looking(position: Position) -> float:
    rules = position.rules
    nil = rules.nil_points * (2 * unseen_nil_chance(position, rules.nil_pass) - 1)
    if rules.bidding == "suicide":
        # The team has a nil either way, and the first to bid chooses whose it is.
        return nil if position.partners_bid else nil + 4 * _THE_CHOICE * rules.nil_points
    return max(nil, _AN_ORDINARY_BID) + _THE_CHOICE * rules.nil_points
