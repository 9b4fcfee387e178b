"""Looks for holes in a level: python -m bench.bots.tricks normal

The level plays against itself, and one side also keeps to a fixed trick. A trick that wins more than 55% of
the games is a hole; where each plays alone, more than 1.1 times an even share. The exit status is 1 if
there is a hole.

\b
  python -m bench.bots.tricks expert --rules traditional --trick always_blind_nil
  python -m bench.bots.tricks normal --rules "blind_nil=always blind_nil_points=100"
  python -m bench.bots.tricks expert --trickster normal --rules blind_pass_4 --no-stop-early
"""

import math
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from statistics import fmean, stdev
from typing import NamedTuple

import click

from spades.bots.arena.duplicate import Estimate, margin_a_hand, play_round
from spades.bots.arena.match import Player
from spades.bots.normal.inference import Reading
from spades.bots.roster import Roster
from spades.cli.arena import LEVELS, refuse_a_stand_in, rules_from
from spades.rules.bidding import NIL
from spades.rules.moves import BLIND_ACTIONS, Bid, BlindBid, Play, blind_nil
from spades.rules.presets import PRESETS
from spades.rules.variant import variant_of

RULES = {
    **{name: f"preset={name}" for name in PRESETS if name != "custom"},
    **{f"blind_pass_{cards}": f"blind_nil=always blind_nil_pass={cards}" for cards in (0, 2, 4)},
    **{f"nil_pass_{cards}": f"nil_pass={cards}" for cards in (2, 4)},
    "joint_nils": "double_nil=joint",
    "free_sets": "missed_contract=zero",
    "free_bags": "bag_penalty=0",
    "solo": "variant=solo",
    "three_player": "variant=three_player",
}
# A trick may win this many times an even share of the games.
TOLERATED = 1.1
# The interval is looked at after this many rounds, then at each doubling. More looks would mislead more.
FIRST_LOOK = 8
# The chance that a 95% interval leaves on each side.
TAIL = 0.025


def always_nil(position):
    """Once a team: a second nil would leave nobody to cover, which is too easy to beat."""
    return Bid(NIL) if NIL in _sighted(position) and position.partners_bid != NIL else None


def always_blind_nil(position):
    return blind_nil(True) if position.action == "blind_nil" else None


def always_blind_bid(position):
    contracts = [bid for bid in position.legal_bids if bid != NIL]
    return BlindBid(min(contracts)) if position.action == "blind_bid" and contracts else None


def never_blind(position):
    return BlindBid(None, position.action) if position.action in BLIND_ACTIONS else None


def _sighted(position):
    return position.legal_bids if position.action == "bid" else ()


def lowest_bid(position):
    contracts = [bid for bid in _sighted(position) if bid != NIL or not position.rules.nil_points]
    return Bid(min(contracts)) if contracts else None


def high_bid(position):
    """Brings the team's contract to ten, which `ten_for_200` rewards."""
    partner_follows = position.partner is not None and position.partners_bid is None
    wanted = 5 if partner_follows else 10 - (position.partners_bid or 0)
    contracts = [bid for bid in _sighted(position) if bid != NIL]
    return Bid(min(contracts, key=lambda bid: abs(bid - wanted))) if contracts else None


def no_bags(position):
    """Ducks all that it can once the contract is made, unless its own side has a nil to look after."""
    nil_at_stake = position.on_nil(position.seat) or position.on_nil(position.partner)
    if position.action != "play" or position.needed_by(position.team) or nil_at_stake:
        return None
    reading = Reading(position)
    if reading.losing:
        return Play(reading.losing[-1])
    return Play(max(reading.cards, key=position.higher_unseen) if reading.to_play else reading.cards[-1])


class Trick(NamedTuple):
    # Gives a move, or None to leave it to the level.
    move: Callable
    # Whether these rules leave any room for it.
    fits: Callable


TRICKS = {
    "always_nil": Trick(always_nil, lambda rules: rules.nil_allowed and rules.bidding != "mirror"),
    "always_blind_nil": Trick(always_blind_nil, lambda rules: rules.blind_nil != "off"),
    "always_blind_bid": Trick(always_blind_bid, lambda rules: rules.blind_bid != "off"),
    "never_blind": Trick(never_blind, lambda rules: rules.blind_bid != "off"),
    "lowest_bid": Trick(lowest_bid, lambda rules: rules.bidding != "mirror"),
    "high_bid": Trick(high_bid, lambda rules: rules.bidding not in ("mirror", "whiz")),
    "no_bags": Trick(no_bags, lambda rules: True),
}


def share_won(rounds):
    """The 95% interval comes from the spread between rounds, since a round's games share their deals.

    The spread includes one round lost and one won outright, so that a few rounds all alike prove little.
    """
    shares = [tally.wins / tally.games for tally in rounds]
    share, reach = fmean(shares), 1.96 * stdev([*shares, 0, 1]) / math.sqrt(len(shares))
    return Estimate(share, max(share - reach, 0), min(share + reach, 1))


def rout(play, teams, limit):
    """The trickster's games if it loses so many in a row that it can't be at the limit, else None.

    Each has deals of its own, so they are independent, and it sits as often in every seat.
    """
    enough, games = teams * math.ceil(math.log(TAIL, 1 - limit) / teams), []
    for number in range(enough):
        games.append(play(number, [number % teams]))
        if games[-1].wins:
            return None
    return games


def play_match(rules, trickster, honest, most_games, seed, limit=None):
    """The trickster's tallies, and its share of the games. It stops once that is clear of `limit`."""

    def play(number, teams=()):
        return play_round(rules, f"{seed}/{number}", (trickster,) * 2, (honest,) * 2, teams)[0]

    teams, rounds, look = len(variant_of(rules).teams), [], FIRST_LOOK
    if limit is not None and (games := rout(play, teams, limit)):
        return games, Estimate(0, 0, 1 - TAIL ** (1 / len(games)))
    for number in range(math.ceil(most_games / teams)):
        rounds.append(play(number))
        if limit is not None and len(rounds) == look:
            won, look = share_won(rounds), 2 * look
            if not won.low <= limit <= won.high:
                break
    return rounds, share_won(rounds)


def keeping_to(trick, player):
    return player._replace(choose=lambda position: trick.move(position) or player.choose(position))


def _named_rules(_context, _parameter, texts):
    if unknown := [text for text in texts if text not in RULES and "=" not in text]:
        raise click.BadParameter(f"{unknown[0]!r} is neither NAME=VALUE nor one of: {', '.join(RULES)}")
    return {text: rules_from(RULES.get(text, text).split()) for text in texts or RULES}


@click.command(help=__doc__)
@click.argument("level", type=click.Choice(LEVELS))
@click.option(
    "--trickster", type=click.Choice(LEVELS), help="The level that plays the trick.  [default: LEVEL]"
)
@click.option(
    "--rules",
    "named_rules",
    multiple=True,
    callback=_named_rules,
    help=f"House rules as 'NAME=VALUE ...', or one of {', '.join(RULES)}.  [default: all of those]",
)
@click.option("--trick", "tricks", multiple=True, type=click.Choice(list(TRICKS)), help="[default: all]")
@click.option(
    "--games", default=1024, show_default=True, type=click.IntRange(min=8), help="At most, a match."
)
@click.option("--stop-early/--no-stop-early", default=True, help="Once the interval is clear of the limit.")
@click.option("--seed", default="0", show_default=True)
def main(level, trickster, named_rules, tricks, games, stop_early, seed):
    roster = Roster(refuse_a_stand_in, timed=False)
    if "expert" in (level, trickster):
        roster.warm_up()
    # A position has one answer, and the games of a round are the same until the trick changes a move.
    choose = lru_cache(maxsize=20_000)(roster.choose)
    honest, cheat = (Player(partial(choose, each), each) for each in (level, trickster or level))
    verdicts = []
    click.echo(f"{'Rules':14} {'Trick':17} Games  {'The trick won':25} {'Margin a hand':26} Verdict")
    for name, rules in named_rules.items():
        limit = TOLERATED / len(variant_of(rules).teams)
        for trick in (each for each in tricks or TRICKS if TRICKS[each].fits(rules)):
            player = keeping_to(TRICKS[trick], cheat)
            rounds, won = play_match(rules, player, honest, games, seed, limit if stop_early else None)
            verdicts.append("HOLE" if won.low > limit else "holds" if won.high < limit else "undecided")
            shown = "{:6.1%} ({:.1%} to {:.1%})".format(*won)
            margin = "{:+6.1f} ({:+.1f} to {:+.1f})".format(*margin_a_hand(rounds))
            played = sum(tally.games for tally in rounds)
            click.echo(f"{name:14} {trick:17} {played:5}  {shown:25} {margin:26} {verdicts[-1]}")
    sys.exit("HOLE" in verdicts)


if __name__ == "__main__":
    main()
