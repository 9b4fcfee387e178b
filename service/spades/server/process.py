"""What each long-running command needs of the operating system."""

import ctypes
import errno
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from shutil import rmtree

import click

from spades.server.settings import Settings
from spades.store.redis.location import Location

SUPERVISED = "_SPADES_SUPERVISED"
_PR_SET_PDEATHSIG = 1


def require_redis(settings: Settings) -> Location:
    if settings.redis_url is None:
        raise click.ClickException(
            "Set SPADES_REDIS_URL, such as redis://127.0.0.1:6379. Or run `spades serve`, which has its own."
        )
    return settings.redis_url


def require_ports(host: str, port: int | None, metrics_port: int | None) -> None:
    for setting, number in (("--port", port), ("SPADES_METRICS_PORT", metrics_port)):
        if number and not _is_free(host, number, setting):
            raise click.ClickException(
                f"Port {number} is in use. Stop what is using it, or choose another with {setting}."
            )


def _is_free(host: str, port: int, setting: str) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A process that was just killed may hold the port a moment longer.
    for _ in range(10):
        try:
            socket.create_server((host, port), family=family).close()
            return True
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                message = f"Can't listen on {host}:{port}. Check --host and {setting}."
                raise click.ClickException(message) from None
        time.sleep(0.1)
    return False


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def die_with_parent() -> None:
    """Has Linux kill this process when its parent dies, so that no orphan holds the port or the data."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def shared_metrics() -> Iterator[None]:
    """An empty folder where this process and its children keep their metrics, unless a parent gave one."""
    given = os.environ.get("PROMETHEUS_MULTIPROC_DIR") or None
    if given and is_supervised():
        yield
        return
    try:
        folder = tempfile.mkdtemp(prefix="spades-", dir=given)
    except OSError:
        raise click.ClickException(
            "There is no temporary folder to write to, or its disk is full. Mount /tmp, or set TMPDIR."
        ) from None
    owner, os.environ["PROMETHEUS_MULTIPROC_DIR"] = os.getpid(), folder
    try:
        yield
    finally:
        if os.getpid() == owner:  # gunicorn's forked workers run this too when they exit
            rmtree(folder, ignore_errors=True)


def is_supervised() -> bool:
    return SUPERVISED in os.environ
