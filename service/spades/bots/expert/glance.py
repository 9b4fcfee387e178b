"""The network's first thought, with no search. It is kept from what a partner would take for sabotage."""

from spades.bots import normal
from spades.bots.expert import manners
from spades.bots.expert.sure_things import without_plainly_worse
from spades.bots.expert.trials import Trials
from spades.bots.normal.inference import Reading
from spades.bots.position import Position
from spades.rules.cards import Card
from spades.rules.moves import Move, Play


def choose(position: Position) -> Move:
    if position.action == "bid" and position.rules.nil_pass:
        # The network has seen too few such hands, and without a search nothing corrects it.
        return normal.advise(position).move
    moves = without_plainly_worse(position, Trials(position).candidates)
    if position.action != "play":
        return moves[0]
    reading = Reading(position)
    decent = (
        move for move in moves if isinstance(move, Play) and not lets_down(position, reading, move.card)
    )
    return next(decent, moves[0])


def lets_down(position: Position, reading: Reading, card: Card) -> bool:
    wins, could_win = card in reading.winning, bool(position.trick and reading.winning)
    if position.on_nil(position.seat):
        return manners.wins_by_choice(position, card)
    if reading.partner_is_winning and position.on_nil(position.partner):
        return could_win and not wins
    is_ours_to_take = could_win and not reading.to_play and not reading.partner_is_winning
    if is_ours_to_take and position.needed_by(position.team) and not position.on_nil(reading.winner):
        return not wins and position.partner is not None
    return manners.price_of(position, Play(card)) > 0
