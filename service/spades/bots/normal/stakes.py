"""What hangs on the tricks that are left: contracts, nils and bags."""

from spades.bots.normal.inference import Reading
from spades.bots.position import Position
from spades.rules.bidding import NIL
from spades.rules.scoring import contract_of, points_for_contract

# With no more tricks to spare than this, a set is worth more than the bags that it risks.
_SPARE_TRICKS_FOR_A_SET = 2


def wants_tricks(position: Position) -> bool:
    rules, left, ours = position.rules, position.tricks_left, position.needed_by(position.team)
    if (ours and helps_contract(position, position.seat)) or ours > left or bags_are_free(position):
        return True
    theirs = sum(needed for needed in map(position.needed_by, position.rivals) if needed <= left)
    near_penalty = position.bags[position.team] >= rules.bag_limit - 2
    # Setting one rival among several gains too little to risk any bags for.
    is_wary = near_penalty or position.partner is None
    return theirs > 0 and left - theirs <= (0 if is_wary else _SPARE_TRICKS_FOR_A_SET)


def needs_this_trick(position: Position, reading: Reading) -> int | None:
    """The team, if any, that needs every trick left, and whose fate this seat has a say in."""
    left, variant = position.tricks_left, position.variant
    if position.needed_by(position.team) == left and helps_contract(position, position.seat):
        return position.team
    for seat in position.opponents:
        may_win = seat == reading.winner or seat in reading.to_play
        if may_win and helps_contract(position, seat) and position.needed_by(variant.team_of(seat)) == left:
            return variant.team_of(seat)
    return None


def helps_contract(position: Position, seat: int | None) -> bool:
    return seat is not None and (position.bids[seat] != NIL or position.rules.failed_nil_tricks == "count")


def of_contract(position: Position, team: int) -> int:
    """The points between making it and missing it."""
    rules, contract = position.rules, contract_of(position.rules, team, position.bids)
    return points_for_contract(rules, contract, made=True) - points_for_contract(rules, contract, made=False)


def of_nil(position: Position, seat: int) -> int:
    """The points between making it and missing it."""
    rules = position.rules
    return 2 * (rules.blind_nil_points if seat in position.blind_seats else rules.nil_points)


def bags_are_free(position: Position) -> bool:
    rules = position.rules
    joint_nils = rules.double_nil == "joint" and position.bids[position.seat] == position.partners_bid == NIL
    # Each bag scores a point, which a small penalty doesn't take back.
    return joint_nils or rules.bag_penalty <= rules.bag_limit
