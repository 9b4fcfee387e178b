"""What hangs on the tricks that are left: contracts, nils and bags."""

from spades.bots.normal.inference import Reading
from spades.bots.position import Position
from spades.rules.scoring import points_for_contract

# With no more tricks to spare than this, a set is worth more than the bags that it risks.
_SPARE_TRICKS_FOR_A_SET = 2
# What a set costs beyond its points where sets are counted, and the one that loses the game.
_A_COUNTED_SET, _THE_LAST_SET = 25, 300


def wants_tricks(position: Position) -> bool:
    rules, left, ours = position.rules, position.tricks_left, position.needed_by(position.team)
    if (ours and helps_contract(position, position.seat)) or ours > left or bags_are_free(position):
        return True
    if _boston_is_near(position):
        return True
    near_penalty = position.bags[position.team] >= rules.bag_limit - 2
    # Setting one rival among several gains too little to risk any bags for.
    spare = 0 if near_penalty or position.partner is None else _SPARE_TRICKS_FOR_A_SET
    if any(map(position.loses_if_set, position.rivals)) or (rules.sets_to_lose and not near_penalty):
        spare = 2 * _SPARE_TRICKS_FOR_A_SET
    theirs = rivals_need(position)
    return theirs > 0 and left - theirs <= spare


def rivals_need(position: Position) -> int:
    """The tricks that their contracts lack, but for contracts that are already lost."""
    return sum(
        needed for needed in map(position.needed_by, position.rivals) if needed <= position.tricks_left
    )


def spare_tricks(position: Position) -> int:
    """Those left that no contract needs."""
    return position.tricks_left - sum(map(position.needed_by, range(len(position.scores))))


def is_tight(position: Position) -> bool:
    """Whether the contract is open, and can afford to lose two more tricks at most."""
    needed = position.needed_by(position.team)
    return needed > 0 and position.tricks_left - needed <= 2


def needs_more_than_spades(position: Position) -> bool:
    """Whether the contract is still open once this hand's sure spades are counted."""
    return position.needed_by(position.team) > position.sure_spades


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
    return seat is not None and (position.rules.failed_nil_tricks == "count" or not position.bid_nil(seat))


def of_contract(position: Position, team: int) -> int:
    """The points between making it and missing it."""
    made, missed = (
        points_for_contract(position.rules, team, position.bids, position.blind_seats, each)
        for each in (True, False)
    )
    return made - missed + of_a_set(position, team)


def of_a_set(position: Position, team: int) -> int:
    """Beyond the points that it loses."""
    if not position.rules.sets_to_lose:
        return 0
    return _THE_LAST_SET if position.loses_if_set(team) else _A_COUNTED_SET * (1 + position.sets[team])


def of_nil(position: Position, seat: int) -> int:
    """The points between making it and missing it."""
    return 2 * position.nil_stake(seat)


def bags_are_free(position: Position) -> bool:
    rules = position.rules
    joint_nils = (
        rules.double_nil == "joint" and position.bid_nil(position.seat) and position.bid_nil(position.partner)
    )
    # A small penalty doesn't take back what the bags have scored.
    return joint_nils or not position.bids or rules.bag_penalty <= rules.bag_limit * rules.points_per_bag


def _boston_is_near(position: Position) -> bool:
    """Whether one team has every trick so far, past half the hand, and would win the game with the rest."""
    variant, played = position.variant, sum(position.tricks)
    has_all = any(variant.total(team, position.tricks) == played for team in range(len(variant.teams)))
    return position.rules.boston == "taken" and has_all and played >= position.tricks_left
