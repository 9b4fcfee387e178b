"""What is wrong with the private Redis's files, in words for whoever runs `spades serve`."""

import errno
import os
import shlex
import tempfile
from pathlib import Path

import click

from spades.monitoring.logs import log

_LEAST_FREE_BYTES = 1024 * 1024


def require_disk_space(folder: Path) -> None:
    """Tries a write, which also finds a quota. Redis can't report a full disk: its log is on that disk."""
    try:
        existing = next(each for each in (folder, *folder.parents) if each.exists())
        with tempfile.TemporaryFile(dir=existing) as file:
            file.write(os.urandom(_LEAST_FREE_BYTES))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise click.ClickException(
                f"The disk that holds {folder} is full ({error.strerror}). "
                "Free some space, or move the folder and set SPADES_DATA_DIR."
            ) from None


class RedisLog:
    """Follows the log from now on."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / "redis.log"
        self._read_to = self._size()
        self.cannot_load = False

    def follow(self) -> None:
        if self._size() <= self._read_to:
            return
        with self._path.open("rb") as file:
            file.seek(self._read_to)
            new_lines = file.read().decode(errors="replace")
            self._read_to = file.tell()
        self.cannot_load |= any(
            sign in new_lines for sign in ("redis-check-aof", "reading the append only file")
        )
        if "Truncating the AOF" in new_lines:
            log.warning(
                "redis_file_truncated",
                message="Redis dropped a half-written end of its file. After a crash that is a move that was "
                "never acknowledged; if the file was cut short in another way, the newest moves are lost.",
            )

    def advice(self) -> str:
        """What to do about a Redis that keeps exiting. Raises if the disk is full."""
        require_disk_space(self._folder)
        self.follow()
        if not self.cannot_load:
            return f"See {self._path}."
        manifest = shlex.quote(str(self._folder / "appendonlydir" / "appendonly.aof.manifest"))
        return (
            f"Its file is damaged. Restore a backup, or copy {self._folder} and then drop all that follows "
            f"the damage with: redis-check-aof --fix {manifest}"
        )

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0
