"""The last tricks of a game, solved exactly for each way that the unseen cards can lie."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations, pairwise, permutations
from random import Random

from spades.bots.position import Position
from spades.rules.bidding import Bids
from spades.rules.cards import Card, Cards
from spades.rules.ending import outcome_of
from spades.rules.frozen import put
from spades.rules.scoring import score_team
from spades.rules.sheet import SheetLine
from spades.rules.tricks import breaks_spades, playable, winning_card

MOST_TRICKS = 3
# The caps are in tricks tried, not in time, so that a position has one answer. A step takes about 9 µs.
# The first is for `normal`, whose hints come from an API process. It is enough for any two tricks.
FEW_STEPS, MANY_STEPS = 3200, 12_000
LOST, WON = 0.0, 1.0
# A game that goes on is at least this far from either.
_UNDECIDED = 0.1
# About what a bag or two do to a game that goes on. Saving that is no excuse for a worse result.
_SLIGHT = 0.05
_POINTS_A_SET, _POINTS_A_SWING = 50, 120

Hands = tuple[Cards, ...]
Taken = tuple[int, ...]


def prospect(position: Position, bids: Bids, tricks: Sequence[int]) -> float:
    """If the hand ends so: LOST, WON, or between them, by the seat's lead."""
    rules, blind = position.rules, position.blind_seats
    teams = tuple(
        score_team(rules, team, bids, tricks, blind, *before)
        for team, before in enumerate(zip(position.bags, position.scores, position.sets, strict=True))
    )
    line = SheetLine(position.hand_number, tuple(bid or 0 for bid in bids), blind, tuple(tricks), teams)
    if outcome := outcome_of(rules, line, tuple(set(position.resigned) - {position.team})):
        return outcome.winners.count(teams[position.team].team) / len(outcome.winners)
    standing = [
        each.score - each.bags * rules.bag_penalty / rules.bag_limit - _POINTS_A_SET * (each.sets or 0)
        for each in teams
    ]
    lead = standing[position.team] - max(standing[team] for team in position.rivals)
    return 0.5 + (0.5 - _UNDECIDED) * math.tanh(lead / 2 / _POINTS_A_SWING)


def sound_cards(position: Position, most_steps: int) -> Cards:
    """The legal cards, less any that throws the game away. In an ending, the best comes first.

    A card does so if another is as good in every layout, and in some of them wins or saves the game.
    """
    return _solved(position, most_steps) if _is_a_late_choice(position) else position.legal_cards


def needs_solving(position: Position) -> bool:
    return _is_a_late_choice(position) and Ending(position, most_steps=0).decides_the_game()


def _is_a_late_choice(position: Position) -> bool:
    return position.action == "play" and len(position.legal_cards) > 1 and position.tricks_left <= MOST_TRICKS


# So that asking for the same hint again and again costs nothing.
@lru_cache(maxsize=256)
def _solved(position: Position, most_steps: int) -> Cards:
    results = Ending(position, most_steps).results()
    thrown = {card for card, other in permutations(results, 2) if _beats(results[other], results[card])}
    sound = sorted(set(results) - thrown, key=lambda card: (-sum(results[card]), card))
    return tuple(sound) or position.legal_cards


def _beats(one: list[float], other: list[float]) -> bool:
    pairs = list(zip(one, other, strict=True))
    decides = any(a > b and (a == WON or b == LOST) for a, b in pairs)
    return decides and sum(one) > sum(other) and all(a >= b - _SLIGHT for a, b in pairs)


class TooLong(Exception):
    pass


class Ending:
    """Each layout is played with all cards open, by the seat's side against everyone else."""

    def __init__(self, position: Position, most_steps: int) -> None:
        self._position, self._steps_left = position, most_steps
        self._rules, self._deck, self._size = position.rules, position.deck, position.variant.size
        self._ours = position.variant.seats_of(position.team)
        in_play = self._deck.sorted(
            (*position.held, *position.unseen, *(each.card for each in position.trick))
        )
        suit = self._deck.suit
        self._next_higher = {low: high for high, low in pairwise(in_play) if suit[high] == suit[low]}
        self._reach, self._from_lead = cache(self._reach_of), cache(self._play)

    def decides_the_game(self) -> bool:
        worst, best = self._reach(self._position.tricks)
        return worst != best and (worst == LOST or best == WON)

    def results(self) -> dict[Card, list[float]]:
        """Each legal card's prospect in each layout. Nothing, if the game doesn't hang on these tricks.

        The layouts are shuffled, so that those solved before the steps run out are a fair sample.
        """
        position = self._position
        if not self.decides_the_game():
            return {}
        trick = tuple(played.card for played in position.trick)
        now = (position.seat - len(trick)) % self._size, position.tricks, position.spades_broken, trick
        layouts, solved = list(self._layouts(0, position.unseen)), []
        Random(0).shuffle(layouts)
        with suppress(TooLong):
            for hands in layouts:
                row: dict[Card, float] = {}
                for card in position.legal_cards:
                    equal = self._next_higher.get(card)
                    row[card] = row[equal] if equal in row else self._after(card, hands, *now)
                solved.append(row)
        return {card: [row[card] for row in solved] for card in position.legal_cards if solved}

    @property
    def is_cut_short(self) -> bool:
        return self._steps_left < 0

    def _step(self) -> None:
        self._steps_left -= 1
        if self.is_cut_short:
            raise TooLong

    def _layouts(self, seat: int, unseen: Cards) -> Iterator[Hands]:
        position = self._position
        if seat == self._size:
            yield ()
            return
        size = position.tricks_left - any(played.seat == seat for played in position.trick)
        possible = [card for card in position.may_hold(seat) if card in unseen]
        for held in [position.held] if seat == position.seat else combinations(possible, size):
            for others in self._layouts(seat + 1, tuple(card for card in unseen if card not in held)):
                yield (held, *others)

    def _reach_of(self, taken: Taken) -> tuple[float, float]:
        """The worst and the best prospect, whoever takes the rest."""
        if sum(taken) == self._position.variant.hand_size:
            return (prospect(self._position, self._position.bids, taken),) * 2
        further = [self._reach(put(taken, seat, tricks + 1)) for seat, tricks in enumerate(taken)]
        return min(worst for worst, _ in further), max(best for _, best in further)

    def _play(self, hands: Hands, leader: int, taken: Taken, broken: bool, trick: Cards = ()) -> float:
        worst, best = self._reach(taken)
        seat = (leader + len(trick)) % self._size
        choose, goal, found = (max, best, worst) if seat in self._ours else (min, worst, best)
        for card in playable(self._rules, self._deck, hands[seat], trick, broken):
            if found == goal:
                break
            # Of cards with none between them, the highest stands for all.
            if self._next_higher.get(card) not in hands[seat]:
                found = choose(found, self._after(card, hands, leader, taken, broken, trick))
        return found

    def _after(
        self, card: Card, hands: Hands, leader: int, taken: Taken, broken: bool, trick: Cards
    ) -> float:
        deck, trick = self._deck, (*trick, card)
        if len(trick) < self._size:
            return self._play(hands, leader, taken, broken, trick)
        self._step()
        top = winning_card(deck, trick)
        winner = (leader + trick.index(top)) % self._size
        broken = broken or breaks_spades(self._rules, deck, top, trick[0])
        hands = tuple([tuple([each for each in held if each not in trick]) for held in hands])
        return self._from_lead(hands, winner, put(taken, winner, taken[winner] + 1), broken)
