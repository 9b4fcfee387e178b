"""A match as the terminal shows it: a progress bar, then a table."""

from collections.abc import Sequence
from statistics import fmean, quantiles
from typing import NamedTuple

from msgspec.structs import asdict
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from spades.bots.arena.duplicate import Partners, Tally, margin_a_hand, play_round, win_rate
from spades.rules.options import Rules
from spades.rules.presets import PRESETS
from spades.rules.variant import variant_of


class Side(NamedTuple):
    name: str
    partners: Partners


def play_and_report(one: Side, other: Side, rules: Rules, games: int, seed: str) -> None:
    teams = len(variant_of(rules).teams)
    # The bar goes to stderr, so that the table can be piped alone.
    errors = Console(stderr=True)
    numbers = track(
        range(games // teams), "Playing", console=errors, transient=True, disable=not errors.is_terminal
    )
    rounds = [play_round(rules, f"{seed}/{number}", one.partners, other.partners) for number in numbers]
    ones, others = (_figures(tallies) for tallies in zip(*rounds, strict=True))

    rest = other.name if teams == 2 else f"{other.name} ({teams - 1} seats)"
    table = Table("", one.name, rest, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for label in ones:
        table.add_row(label, ones[label], others[label])
    hands = sum(tally.hands for tally, _ in rounds)
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    console.print(f"{games:,} games ({hands:,} hands), {_named(rules)}. In brackets: 95% intervals.")
    if teams > 2:
        console.print(f"Each plays alone, so an even share of the games is {1 / teams:.1%} a seat.")
    console.print()
    console.print(table)


def _named(rules: Rules) -> str:
    """
    >>> _named(Rules(nil_pass=2))
    'standard rules with nil_pass=2'
    """
    preset = asdict(PRESETS[rules.preset])
    changes = [f"{name}={value}".lower() for name, value in asdict(rules).items() if value != preset[name]]
    return f"{rules.preset} rules" + (f" with {', '.join(changes)}" if changes else "")


def _figures(rounds: Sequence[Tally]) -> dict[str, str]:
    hands, nils = sum(tally.hands for tally in rounds), sum(tally.nils for tally in rounds)
    move_ms = [1000 * seconds for tally in rounds for seconds in tally.move_seconds]
    return {
        "Games won": "{:.1%} ({:.1%} to {:.1%})".format(*win_rate(rounds)),
        "Margin a hand": "{:+.1f} ({:+.1f} to {:+.1f})".format(*margin_a_hand(rounds)),
        "Nils a hand": f"{nils / hands:.2f}",
        "Nils made": f"{sum(tally.nils_made for tally in rounds) / nils:.1%}" if nils else "-",
        "Contracts set": f"{sum(tally.sets for tally in rounds) / hands:.1%}",
        "Bags a hand": f"{sum(tally.bags for tally in rounds) / hands:.2f}",
        "CPU a move, mean": f"{fmean(move_ms):.2f} ms",
        "CPU a move, p99": f"{quantiles(move_ms, n=100, method='inclusive')[-1]:.2f} ms",
    }
