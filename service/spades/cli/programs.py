"""An outside program as a side in the arena: it reads a seat's view, and writes a move."""

import os
import shlex
import signal
from codecs import BOM_UTF8
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from subprocess import PIPE, Popen, TimeoutExpired

import click
import msgspec

from spades.api.body import decode_json
from spades.api.problems import MalformedJson
from spades.api.schemas.fields import load
from spades.api.schemas.requests.play import MOVES
from spades.api.words import advice_on
from spades.cli.terminal import printable
from spades.rules.moves import Move
from spades.rules.refusals import Invalid, Refusal
from spades.table.play import turns
from spades.table.responses.view import own_view, table_view
from spades.table.table import Table

MOST_BYTES_A_MOVE = 4096
_SECONDS_TO_EXIT = 1


class Program(ExitStack):
    """Each seat gets a process of its own, so that none is shown a partner's cards. They end on exit."""

    def __init__(self, command: str, seconds: int) -> None:
        super().__init__()
        self._command, self._seconds = command, seconds
        self._processes: dict[int, Popen[bytes]] = {}
        self._waiter = self.enter_context(ThreadPoolExecutor(1))

    def choose(self, table: Table, seat: int) -> Move:
        shown = table_view(table, "members")
        line = self._ask(seat, msgspec.to_builtins(shown) | msgspec.to_builtins(own_view(table, seat)))
        _, schema, make_move = MOVES[str(shown.action)]
        try:
            fields = load(schema(), decode_json(line.removeprefix(BOM_UTF8)))
            fields.pop("expected_version", None)
            turns.human_move(table, seat, move := make_move(**fields), now=0)
        except MalformedJson:
            complaint = "That is not JSON. Write anything but moves to standard error."
        except Invalid as invalid:
            complaint = f"{invalid.faults[0].field}: {advice_on(invalid.faults[0])}"
        except Refusal as refusal:
            complaint = f"That is an illegal move ({refusal.code})."
        else:
            return move
        answer = line.decode(errors="replace").strip()
        raise self._failure(
            seat, f"answered {answer[:100]!r} when the action was {shown.action!r}. {complaint}"
        )

    def _ask(self, seat: int, view: object) -> bytes:
        process = self._processes.get(seat) or self._start(seat)
        try:
            line = self._waiter.submit(_exchange, process, msgspec.json.encode(view)).result(self._seconds)
            if not line:
                raise self._failure(
                    seat, f"exited with status {process.wait(self._seconds)} before it moved."
                )
        except (TimeoutError, TimeoutExpired):
            complaint = f"gave no move in {self._seconds} s. Does it end each with a newline, and flush?"
            raise self._failure(seat, complaint) from None
        return line

    def _start(self, seat: int) -> Popen[bytes]:
        try:
            process = Popen(
                shlex.split(self._command), bufsize=0, stdin=PIPE, stdout=PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise self._failure(seat, f"could not be started: {error}.") from None
        self.callback(_stop, process)
        self._processes[seat] = process
        return process

    def _failure(self, seat: int, what: str) -> click.ClickException:
        return click.ClickException(printable(f"exec:{self._command}, at seat {seat}, {what}"))


def _exchange(process: Popen[bytes], view: bytes) -> bytes:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(view + b"\n")
    except BrokenPipeError:
        return b""
    return process.stdout.readline(MOST_BYTES_A_MOVE)


def _stop(process: Popen[bytes]) -> None:
    """The end of its input asks it to exit. What it started is ended with it."""
    assert process.stdin and process.stdout
    process.stdin.close()
    with suppress(TimeoutExpired):
        process.wait(_SECONDS_TO_EXIT)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    process.stdout.close()
