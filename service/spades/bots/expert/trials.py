"""A position's candidate moves, and how each turns out when the kernel plays it on the same guesses."""

from collections.abc import Sequence

import numpy as np

from spades.bots.endings import MANY_STEPS, sound_cards
from spades.bots.expert.encoding import clues_of, decode, encode, terms_of
from spades.bots.expert.kernel.policy import rate_moves
from spades.bots.expert.kernel.records import CHOICE, EXPERT, GUESS, OUTCOME, Array, blank
from spades.bots.expert.kernel.rules import make_move
from spades.bots.expert.kernel.trials import try_moves
from spades.bots.expert.networks import fitted_networks
from spades.bots.giving_way import give_way
from spades.bots.position import Position
from spades.rules.moves import Move, Pass, Play

_STEPS_TO_SETTLE, _STEPS_A_GUESS = 120, 13
# How many other cards are tried in each place of the network's favourite pass.
_SPARE_CARDS = 3


class Trials:
    """It knows the position and nothing else. One thread may use it at a time.

    `candidates` are the moves worth telling apart, the network's favourite first, and `shortfalls` says
    how far below that one it rates each.
    """

    def __init__(self, position: Position) -> None:
        self._position, self._networks, self._terms = position, fitted_networks(), terms_of(position)
        self._clues, self._guess, self._choice = clues_of(position, self._terms), blank(GUESS), blank(CHOICE)
        now = self._clues["hands"][self._clues["moves_made"]].copy()
        shortfalls = self._passes(now) if position.action == "pass" else self._rate(now)
        self.candidates = tuple(decode(position, move) for move in shortfalls)
        self.shortfalls: Array = np.array(list(shortfalls.values()))

    def sound_candidates(self) -> tuple[Move, ...]:
        """Less the cards that would throw the game away."""
        sound = sound_cards(self._position, MANY_STEPS)
        return tuple(move for move in self.candidates if not isinstance(move, Play) or move.card in sound)

    def stand_in(self, move: Move) -> Move:
        """The candidate that a legal move is equal to: the lowest of cards with no rival between them."""
        if isinstance(move, Pass):
            return move
        deck = self._position.deck
        lower = (each for each in self.candidates if encode(deck, each) <= encode(deck, move))
        return max(lower, key=lambda each: encode(deck, each))

    def run(self, moves: Sequence[Move], seed: int, guesses: int = 32) -> Array:
        """An OUTCOME (see kernel/records.py) for each move and guess. The guesses don't depend on the moves.

        Each guess is made from the one before, so errors must be taken between runs with different seeds.
        """
        give_way()
        sets = np.array([encode(self._position.deck, move) for move in moves], np.int64)
        outcomes = np.zeros((len(moves), guesses), OUTCOME)
        records = self._terms, self._clues, self._guess, self._choice
        try_moves(self._networks, *records, sets, seed, _STEPS_TO_SETTLE, _STEPS_A_GUESS, outcomes)
        return outcomes

    def _rate(self, hand: Array) -> dict[int, float]:
        """Each move, from the best, and how far its rating falls short of the best."""
        best = rate_moves(self._networks, EXPERT, self._terms, hand, self._choice)
        size, ratings = self._choice["size"], self._choice["ratings"]
        rated = zip((ratings[best] - ratings[:size]).tolist(), self._choice["moves"].tolist(), strict=False)
        return {1 << move: shortfall for shortfall, move in sorted(rated)}

    def _passes(self, hand: Array) -> dict[int, float]:
        """The network's pass, and those that differ from it by a card that it nearly chose."""
        cards = []
        for _ in range(hand["to_pass"][hand["turn"]]):
            (card, _), *spares = self._rate(hand).items()
            make_move(self._terms, hand, card.bit_length() - 1)
            cards.append(card)
        favourite = sum(cards)
        others = {
            favourite ^ card ^ spare: shortfall
            for spare, shortfall in spares[:_SPARE_CARDS]
            for card in cards
        }
        return {favourite: 0.0} | others
