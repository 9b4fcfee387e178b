"""A match as the terminal shows it: a progress bar, then a table."""

from collections.abc import Sequence
from statistics import fmean, quantiles
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from spades.bots.arena.duplicate import Partners, Tally, margin_a_hand, play_pair, win_rate
from spades.rules.options import Rules


class Side(NamedTuple):
    name: str
    partners: Partners


def play_and_report(one: Side, other: Side, rules: Rules, games: int, seed: str) -> None:
    # The bar goes to stderr, so that the table can be piped alone.
    errors = Console(stderr=True)
    numbers = track(
        range(games // 2), "Playing", console=errors, transient=True, disable=not errors.is_terminal
    )
    pairs = [play_pair(rules, f"{seed}/{number}", one.partners, other.partners) for number in numbers]
    ones, others = (_figures(tallies) for tallies in zip(*pairs, strict=True))

    table = Table("", one.name, other.name, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for label in ones:
        table.add_row(label, ones[label], others[label])
    hands = sum(tally.hands for tally, _ in pairs)
    console = Console(highlight=False)
    console.print(f"{games:,} games ({hands:,} hands), {rules.preset} rules. In brackets: 95% intervals.\n")
    console.print(table)


def _figures(pairs: Sequence[Tally]) -> dict[str, str]:
    hands, nils = sum(pair.hands for pair in pairs), sum(pair.nils for pair in pairs)
    move_ms = [1000 * seconds for pair in pairs for seconds in pair.move_seconds]
    return {
        "Games won": "{:.1%} ({:.1%} to {:.1%})".format(*win_rate(pairs)),
        "Margin a hand": "{:+.1f} ({:+.1f} to {:+.1f})".format(*margin_a_hand(pairs)),
        "Nils a hand": f"{nils / hands:.2f}",
        "Nils made": f"{sum(pair.nils_made for pair in pairs) / nils:.1%}" if nils else "-",
        "Contracts set": f"{sum(pair.sets for pair in pairs) / hands:.1%}",
        "Bags a hand": f"{sum(pair.bags for pair in pairs) / hands:.2f}",
        "CPU a move, mean": f"{fmean(move_ms):.2f} ms",
        "CPU a move, p99": f"{quantiles(move_ms, n=100, method='inclusive')[-1]:.2f} ms",
    }
