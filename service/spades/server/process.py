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
from pathlib import Path
from shutil import rmtree

import click

from spades.server.settings import Settings
from spades.store.redis.location import Location

_PR_SET_PDEATHSIG = 1


def require_redis(settings: Settings) -> Location:
    if settings.redis_url is None:
        raise click.ClickException(
            "Set SPADES_REDIS_URL, such as redis://127.0.0.1:6379. Or run `spades serve`, which has its own."
        )
    return settings.redis_url


def require_port(host: str, port: int, setting: str = "--port") -> None:
    # A process that was just killed may hold the port a moment longer.
    for tries_left in reversed(range(10)):
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
            return
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise click.ClickException(
                    f"Can't listen on {host}:{port}. Check --host and {setting}."
                ) from None
            if not tries_left:
                raise click.ClickException(
                    f"Port {port} is in use. Stop what is using it, or choose another with {setting}."
                ) from None
            time.sleep(0.1)


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def die_with_parent() -> None:
    """Has Linux kill this process when its parent dies, so that no orphan holds the port or the data."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def shared_metrics() -> Iterator[None]:
    """An empty folder where this process and its children keep their metrics, unless a parent gave one."""
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR") and is_supervised():
        yield
        return
    try:
        folder = Path(
            tempfile.mkdtemp(prefix="spades-", dir=os.environ.get("PROMETHEUS_MULTIPROC_DIR") or None)
        )
    except OSError:
        raise click.ClickException(
            "There is no temporary folder to write to, or its disk is full. Mount /tmp, or set TMPDIR."
        ) from None
    owner, os.environ["PROMETHEUS_MULTIPROC_DIR"] = os.getpid(), str(folder)
    try:
        yield
    finally:
        if os.getpid() == owner:  # gunicorn's forked workers run this too when they exit
            rmtree(folder, ignore_errors=True)


SUPERVISED = "_SPADES_SUPERVISED"


def is_supervised() -> bool:
    return SUPERVISED in os.environ
