"""A duplicate match: every game is played twice with the teams swapped, so the luck of the deal cancels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import NamedTuple

from spades.bots.arena.match import Player, play_game
from spades.rules.bidding import NIL
from spades.rules.options import Rules
from spades.rules.scoring import contract_of, tricks_toward_contract
from spades.rules.seats import TEAMS, seats_of, team_of
from spades.rules.sheet import SheetLine

Partners = tuple[Player, Player]

# Intervals are at 95%.
_Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass
class Tally:
    """What one side did in a pair of games, or in many."""

    games: int = 0
    wins: float = 0
    hands: int = 0
    # Its points less the opponents'.
    margin: float = 0
    nils: int = 0
    nils_made: int = 0
    sets: int = 0
    bags: int = 0
    move_seconds: list[float] = field(default_factory=list)

    def add_hand(self, rules: Rules, line: SheetLine, team: int) -> None:
        nil_tricks = [line.tricks[seat] for seat in seats_of(team) if line.bids[seat] == NIL]
        self.hands += 1
        self.margin += _points(rules, line, team) - _points(rules, line, 1 - team)
        self.nils += len(nil_tricks)
        self.nils_made += nil_tricks.count(0)
        self.sets += tricks_toward_contract(rules, team, line.bids, line.tricks) < contract_of(
            rules, team, line.bids
        )
        self.bags += line.teams[team].bag_points


def play_pair(rules: Rules, seed: str, one: Partners, other: Partners) -> tuple[Tally, Tally]:
    ones, others = Tally(), Tally()
    _play(rules, seed, (one[0], other[0], one[1], other[1]), (ones, others))
    _play(rules, seed, (other[0], one[0], other[1], one[1]), (others, ones))
    return ones, others


def win_rate(pairs: Sequence[Tally]) -> Estimate:
    """Wilson's interval, which stays honest near 100%. It doesn't count on the pairing, so it errs wide."""
    games = sum(pair.games for pair in pairs)
    rate, slack = sum(pair.wins for pair in pairs) / games, _Z**2 / games
    middle = (rate + slack / 2) / (1 + slack)
    reach = math.sqrt(slack * rate * (1 - rate) + slack**2 / 4) / (1 + slack)
    return Estimate(rate, max(middle - reach, 0), min(middle + reach, 1))


def margin_a_hand(pairs: Sequence[Tally]) -> Estimate:
    """The hands of one pair share their deals, so the interval comes from the spread between pairs."""
    hands = fmean(pair.hands for pair in pairs)
    margin = fmean(pair.margin for pair in pairs) / hands
    reach = _Z * stdev(pair.margin - margin * pair.hands for pair in pairs) / hands / math.sqrt(len(pairs))
    return Estimate(margin, margin - reach, margin + reach)


def _play(rules: Rules, seed: str, players: Sequence[Player], tallies: tuple[Tally, Tally]) -> None:
    for position, _, cpu_seconds, change in play_game(rules, seed, players):
        tallies[team_of(position.seat)].move_seconds.append(cpu_seconds)
        for team, tally in enumerate(tallies):
            if change.finished_hand:
                tally.add_hand(rules, change.finished_hand.line, team)
            if change.table.game and (outcome := change.table.game.outcome):
                tally.games += 1
                tally.wins += outcome.winners.count(TEAMS[team]) / len(outcome.winners)


def _points(rules: Rules, line: SheetLine, team: int) -> float:
    """The hand's points, with each bag charged its share of the penalty at once: −9 in a standard game."""
    score = line.teams[team]
    return score.points - score.bag_penalty - score.bag_points * rules.bag_penalty / rules.bag_limit
