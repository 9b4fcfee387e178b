"""A duplicate match: one side holds a team and the other side holds the rest.

A round is one game from each team's seats, all on the same deals, so the luck of the deal cancels.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import NamedTuple

from spades.bots.arena.match import Outsider, Player, play_game
from spades.rules.bidding import is_nil
from spades.rules.options import Rules
from spades.rules.scoring import bags_won, nil_stake, overtricks
from spades.rules.sheet import SheetLine
from spades.rules.variant import variant_of

# Where each plays alone, only the first of them is seated.
Partners = tuple[Player | Outsider, ...]

# Intervals are at 95%.
_Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass
class Tally:
    """What one side did in a round, or in many."""

    games: int = 0
    wins: float = 0
    # Counted once for each team that the side holds.
    hands: int = 0
    # Its points less the other side's, or less their mean if that side has several teams.
    margin: float = 0
    nils: int = 0
    nils_made: int = 0
    sets: int = 0
    bags: int = 0
    move_seconds: list[float] = field(default_factory=list)

    def add_game(self, share_of_the_win: float) -> None:
        self.games += 1
        self.wins += share_of_the_win

    def add_hand(self, rules: Rules, line: SheetLine, team: int, against: Sequence[int]) -> None:
        nil_tricks = [
            line.tricks[seat]
            for seat in variant_of(rules).seats_of(team)
            if is_nil(rules, line.bids, line.blind_seats, seat) and nil_stake(rules, line.blind_seats, seat)
        ]
        self.hands += 1
        self.margin += _points(rules, line, team) - fmean(_points(rules, line, rival) for rival in against)
        self.nils += len(nil_tricks)
        self.nils_made += nil_tricks.count(0)
        self.sets += overtricks(rules, team, line.bids, line.tricks, line.blind_seats) < 0
        self.bags += bags_won(rules, team, line.bids, line.tricks, line.blind_seats)


def play_round(
    rules: Rules, seed: str, one: Partners, other: Partners, teams: Sequence[int] = ()
) -> tuple[Tally, Tally]:
    """`one` holds each of these teams in turn, or each of them all."""
    ones, others = Tally(), Tally()
    for team in teams or range(len(variant_of(rules).teams)):
        _play(rules, seed, _seated(rules, team, one, other), team, ones, others)
    return ones, others


def win_rate(rounds: Sequence[Tally]) -> Estimate:
    """Wilson's interval, which stays honest near 100%. It doesn't count on shared deals, so it errs wide."""
    games = sum(tally.games for tally in rounds)
    rate, slack = sum(tally.wins for tally in rounds) / games, _Z**2 / games
    middle = (rate + slack / 2) / (1 + slack)
    reach = math.sqrt(slack * rate * (1 - rate) + slack**2 / 4) / (1 + slack)
    return Estimate(rate, max(middle - reach, 0), min(middle + reach, 1))


def margin_a_hand(rounds: Sequence[Tally]) -> Estimate:
    """The games of a round share their deals, so the interval comes from the spread between rounds."""
    hands = fmean(tally.hands for tally in rounds)
    margin = fmean(tally.margin for tally in rounds) / hands
    reach = (
        _Z * stdev(tally.margin - margin * tally.hands for tally in rounds) / hands / math.sqrt(len(rounds))
    )
    return Estimate(margin, margin - reach, margin + reach)


def _seated(rules: Rules, team: int, one: Partners, other: Partners) -> Iterator[Player | Outsider]:
    variant = variant_of(rules)
    for seat in variant.seats:
        side = one if variant.team_of(seat) == team else other
        yield side[variant.seats_of(variant.team_of(seat)).index(seat)]


def _play(
    rules: Rules, seed: str, players: Iterable[Player | Outsider], team: int, ones: Tally, others: Tally
) -> None:
    variant = variant_of(rules)
    rivals = [each for each in range(len(variant.teams)) if each != team]
    for position, _, cpu_seconds, change in play_game(rules, seed, tuple(players)):
        (ones if position.team == team else others).move_seconds.append(cpu_seconds)
        if hand := change.finished_hand:
            ones.add_hand(rules, hand.line, team, against=rivals)
            for rival in rivals:
                others.add_hand(rules, hand.line, rival, against=[team])
        if change.table.game and (outcome := change.table.game.outcome):
            won = outcome.winners.count(variant.teams[team]) / len(outcome.winners)
            ones.add_game(won)
            others.add_game(1 - won)


def _points(rules: Rules, line: SheetLine, team: int) -> float:
    """The hand's points, with each bag charged its share of the penalty at once: −9 in a standard game."""
    score, bags = line.teams[team], bags_won(rules, team, line.bids, line.tricks, line.blind_seats)
    return score.points - score.bag_penalty - bags * rules.bag_penalty / rules.bag_limit
