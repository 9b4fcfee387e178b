"""The `spades` command. Each command imports what it needs late: metrics must be set up before that."""

import json

import click

from spades.cli.arena import arena
from spades.cli.games import games
from spades.cli.review import review
from spades.cli.verify import verify


@click.group(
    epilog="Settings are SPADES_* environment variables; docs/settings.md lists them.",
    context_settings={"show_default": True},
)
@click.version_option(package_name="spades-service")
def main() -> None:
    """The card game Spades, as an HTTP service on Redis."""


takes_host = click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in.")
takes_port = click.option("--port", type=click.IntRange(1, 65535), default=8000)
takes_workers = click.option("--workers", type=click.IntRange(1, 64), default=1, help="API processes.")


@main.command()
@takes_host
@takes_port
@takes_workers
def serve(host: str, port: int, workers: int) -> None:
    """Run everything: the API, the worker and, with no SPADES_REDIS_URL, a private Redis."""
    from spades.server.serve import serve

    serve(host, port, workers)


@main.command()
@takes_host
@takes_port
@takes_workers
def api(host: str, port: int, workers: int) -> None:
    """Run the HTTP API, on the Redis at SPADES_REDIS_URL."""
    from spades.server.api import run_api

    run_api(host, port, workers)


@main.command()
@click.option("--host", default="127.0.0.1", help="Where SPADES_METRICS_PORT listens.")
def worker(host: str) -> None:
    """Run bots, clocks, expiry, webhooks and the coach, on the Redis at SPADES_REDIS_URL."""
    from spades.server.worker import run_worker

    run_worker(host)


@main.command()
def doctor() -> None:
    """Try what the service needs of its settings and its Redis. The exit status is 1 if anything is wrong."""
    from spades.cli.doctor import run_doctor

    if not run_doctor():
        raise SystemExit(1)


@main.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from spades.api.app import openapi_document

    click.echo(json.dumps(openapi_document(), indent=2, ensure_ascii=False).encode())


main.add_command(arena)
main.add_command(games)
main.add_command(review)
main.add_command(verify)
