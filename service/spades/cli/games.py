"""`spades games`: for a support desk, on any game, with the service's own settings."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, get_args

import click
import msgspec

from spades.cli.story import story_of
from spades.cli.terminal import say
from spades.failures import Damaged, NewerFormat, StoreUnavailable
from spades.rules.refusals import GameOver
from spades.store.ids import parse_invite_code
from spades.table.lobby.listings import ACTIVE
from spades.table.refusals import NotFound
from spades.table.responses.events import event_view
from spades.table.responses.times import rfc3339
from spades.table.responses.view import table_view
from spades.table.table import GAME_ID_PATTERN, Status, Table

if TYPE_CHECKING:
    from spades.usecases.games.support import SupportDesk

_UNIT_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86_400}


def _game_id(_: click.Context, __: click.Parameter, text: str) -> str:
    if not re.fullmatch(GAME_ID_PATTERN, game_id := text.strip().lower()):
        raise click.BadParameter(
            "give a game's id, of 20 letters and digits. `spades games list` shows them."
        )
    return game_id


def _invite_code(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is not None and not (text := parse_invite_code(text)):
        raise click.BadParameter("give its 8 letters and digits, such as K7MQ-2XRD.")
    return text


def _milliseconds(_: click.Context, __: click.Parameter, text: str) -> int:
    if not (given := re.fullmatch(r"\s*([0-9]{1,9})\s*([smhd]?)\s*", text.lower())):
        raise click.BadParameter("give a whole number and s, m, h or d, such as 30m.")
    return 1000 * int(given[1]) * _UNIT_SECONDS[given[2]]


takes_game_id = click.argument("game_id", callback=_game_id)
takes_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def games() -> None:
    """Find, read, abort or delete any game, for a support desk."""


@games.command("list")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice([*get_args(Status), "active"], case_sensitive=False),
    help="Only games with this status; repeat it for several.",
)
@click.option("--invite-code", callback=_invite_code, help="Only the game with this code.")
@click.option(
    "--idle",
    "idle_ms",
    default="0",
    show_default=False,
    callback=_milliseconds,
    metavar="TIME",
    help="Only games with no event for this long: 90s, 30m, 12h or 7d.",
)
@click.option("--limit", type=click.IntRange(1, 100_000), default=50)
@takes_json
def list_games(
    statuses: tuple[Any, ...], invite_code: str | None, idle_ms: int, limit: int, as_json: bool
) -> None:
    """List games, the most recently active first."""
    with _support_desk() as desk:
        found = desk.find(
            {*statuses, *(ACTIVE if "active" in statuses else ())}, invite_code, idle_ms, limit + 1
        )
    tables = found[:limit]
    if as_json:
        _print_json({"games": list(map(_shown, tables))})
    elif not tables:
        say("No game matches.")
    else:
        say(f"{'GAME':22}{'STATUS':10}{'LAST EVENT':26}{'INVITE':11}{'KEY':12}PLAYERS")
        for table in tables:
            names = ", ".join(seat.name or "-" for seat in table.seats)
            origin = f"{table.invite_code or '-':11}{table.setup.key_name or '-':11}"
            say(f"{table.id:22}{table.status:10}{rfc3339(table.updated_at):26}{origin} {names}")
    if len(found) > limit:
        click.echo(f"More games match than these {limit}. Raise --limit to see them.", err=True)


@games.command()
@takes_game_id
@takes_json
def show(game_id: str, as_json: bool) -> None:
    """Tell a game's story. It shows no hidden card."""
    with _support_desk() as desk:
        table, log = desk.story(game_id)
    if as_json:
        _print_json({"game": _shown(table), "events": list(map(event_view, log))})
    else:
        for line in story_of(table, log):
            say(line)


@games.command()
@takes_game_id
def abort(game_id: str) -> None:
    """End a game with no winner. Its history is kept."""
    with _support_desk() as desk:
        desk.abort(game_id)
    say(f"Aborted {game_id}.")


@games.command()
@takes_game_id
def delete(game_id: str) -> None:
    """Erase a game. This can't be undone."""
    with _support_desk() as desk:
        desk.delete(game_id)
    say(f"Deleted {game_id}.")


@contextmanager
def _support_desk() -> Iterator["SupportDesk"]:
    from spades.monitoring import logs
    from spades.server import wiring
    from spades.server.private_redis import reach_redis
    from spades.server.settings import load_settings
    from spades.usecases.games.support import SupportDesk

    settings = load_settings()
    logs.configure(settings.log_level, to_stderr=True)
    with reach_redis(settings) as location, closing(wiring.build_store(settings, location)) as store:
        try:
            yield SupportDesk(wiring.build_tables(settings, store))
        except NotFound:
            raise click.ClickException(
                "There is no such game. It may have been deleted, or expired."
            ) from None
        except GameOver:
            raise click.ClickException("That game is over already.") from None
        except NewerFormat:
            raise click.ClickException("A newer release has stored this game. Use its `spades`.") from None
        except Damaged:
            raise click.ClickException("This game is damaged. `spades games delete` erases it.") from None
        except StoreUnavailable:
            raise click.ClickException("Redis failed or refused, as the line above says.") from None


def _shown(table: Table) -> dict[str, Any]:
    """Less the seed, from which the cards of an unfinished hand could be worked out."""
    shown = msgspec.structs.asdict(table_view(table, "members"))
    shown |= {"seed": None, "key_name": table.setup.key_name}
    return {name: value for name, value in shown.items() if value is not None}


def _print_json(document: Any) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(document)))
