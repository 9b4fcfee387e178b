import asyncio
import gc
import json

import click

from bench.moves.measures import MEASURES
from bench.moves.plot import PANELS, plot


@click.command(epilog="\n\n".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items()))
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)), metavar="[NAME]...")
@click.option("--plot", "picture", type=click.Path(), help="Draw the CPU figures into this PNG file.")
def main(names, picture):
    """Run the named benchmarks, or all of them, and print a line of JSON for each."""
    results = {}
    # A pause of the clients' own collector would count as the server's latency.
    gc.disable()
    for name in dict.fromkeys([*(PANELS if picture else ()), *(names or MEASURES)]):
        results[name] = asyncio.run(MEASURES[name]())
        rounded = json.loads(json.dumps(results[name]), parse_float=lambda text: round(float(text), 3))
        click.echo(json.dumps({name: rounded}))
        gc.collect()
    if picture:
        plot(results, picture)


if __name__ == "__main__":
    main()
