"""The Redis that `spades serve` runs for itself: on a Unix socket, with every write synced to disk."""

import fcntl
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import click

from spades.server.memory import default_max_memory
from spades.server.process import die_with_parent
from spades.server.redis_log import RedisLog, require_disk_space
from spades.server.settings import Settings
from spades.store.redis.location import Location, parse_location

_MAX_SOCKET_PATH = 100


@dataclass(frozen=True)
class PrivateRedis:
    program: str
    folder: Path
    socket_path: Path
    # Redis inherits the lock, so the folder stays taken for as long as it runs.
    lock: int
    max_memory: int

    @property
    def url(self) -> str:
        return _url(self.socket_path)

    @property
    def command(self) -> list[str]:
        options = {
            "port": "0",
            "unixsocket": str(self.socket_path),
            "unixsocketperm": "600",
            "dir": str(self.folder),
            "logfile": "redis.log",
            "loglevel": "warning",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory": str(self.max_memory),
            "maxmemory-policy": "noeviction",
        }
        return [self.program, *(word for name, value in options.items() for word in (f"--{name}", value))]

    def is_ready(self) -> bool:
        """Asks with a command, because Redis accepts connections before it has loaded its data."""
        return self._send(b"DBSIZE").startswith(b":")

    def rewrite_file(self) -> bool:
        """Whether Redis has begun to write its file anew, without what has been deleted or erased."""
        return self._send(b"BGREWRITEAOF").startswith(b"+")

    def _send(self, command: bytes) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.socket_path))
            connection.sendall(command + b"\r\n")
            return connection.recv(256)
        return b""


@contextmanager
def private_redis(settings: Settings) -> Iterator[PrivateRedis]:
    program, folder = _find_program(), settings.data_dir.expanduser().resolve()
    max_memory = default_max_memory() if settings.redis_max_memory is None else int(settings.redis_max_memory)
    require_disk_space(folder)
    # Redis's files hold the cards and the secret key, and an existing folder may be world-readable.
    os.umask(0o077)
    with ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((folder / "lock").open("a")).fileno()
        except OSError as error:
            raise click.ClickException(
                f"Can't write to {folder} ({error.strerror}). Set SPADES_DATA_DIR to a folder of yours."
            ) from None
        _acquire_lock(lock, folder)
        socket_path = folder / "redis.sock"
        if len(bytes(socket_path)) > _MAX_SOCKET_PATH:
            socket_path = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))) / "redis.sock"
        # The lock file holds the socket's path, so that other commands can find this Redis.
        os.ftruncate(lock, 0)
        os.write(lock, bytes(socket_path))
        yield PrivateRedis(program, folder, socket_path, lock, max_memory)


@contextmanager
def reach_redis(settings: Settings) -> Iterator[Location]:
    """The Redis that `spades serve` would use. A stopped private Redis is run until the block ends."""
    if settings.redis_url:
        yield settings.redis_url
        return
    folder = settings.data_dir.expanduser()
    try:
        socket_path = Path((folder / "lock").read_text() or folder.resolve() / "redis.sock")
    except OSError as error:
        raise click.ClickException(
            f"Can't find games in {folder.resolve()} ({error.strerror}). "
            "Run this where `spades serve` runs, or set SPADES_DATA_DIR or SPADES_REDIS_URL."
        ) from None
    if _is_listening(socket_path):
        yield parse_location(_url(socket_path))
        return
    redis_log = RedisLog(folder)
    with (
        private_redis(settings) as redis,
        subprocess.Popen(redis.command, preexec_fn=die_with_parent) as server,
    ):
        try:
            while not redis.is_ready():
                if server.poll() is not None:
                    raise click.ClickException(f"The private Redis won't start. {redis_log.advice()}")
                time.sleep(0.05)
            redis_log.follow()
            yield parse_location(redis.url)
        finally:
            server.terminate()


def _url(socket_path: Path) -> str:
    return f"unix://{quote(str(socket_path))}"


def _is_listening(socket_path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(socket_path)) == 0


def _acquire_lock(lock: int, folder: Path) -> None:
    # A Redis that was just killed may hold the lock a moment longer.
    for _ in range(15):
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.1)
    raise click.ClickException(
        f"The data folder {folder} is in use. Stop the other `spades serve`, or change SPADES_DATA_DIR."
    )


def _find_program() -> str:
    advice = (
        "Install Redis 7.0 or later (apt install redis-server, brew install redis), or set SPADES_REDIS_URL."
    )
    if (program := shutil.which("redis-server")) is None:
        raise click.ClickException(f"There is no redis-server on PATH. {advice}")
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    if not (version := re.search(r"v=(\d+)", said)) or int(version[1]) < 7:
        raise click.ClickException(f"{program} is too old, or doesn't run. {advice}")
    return program
