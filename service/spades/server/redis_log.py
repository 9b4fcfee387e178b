"""What the private Redis's log says of its append-only file, in words for whoever runs `spades serve`."""

import shlex
from pathlib import Path

from spades.monitoring.logs import log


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
            news = file.read().decode(errors="replace")
            self._read_to = file.tell()
        self.cannot_load |= any(sign in news for sign in ("redis-check-aof", "reading the append only file"))
        if "Truncating the AOF" in news:
            log.warning(
                "redis_file_truncated",
                message="Redis dropped a half-written end of its file. After a crash that is a move that was "
                "never acknowledged; if the file was cut short in another way, the newest moves are lost.",
            )

    def advice(self) -> str:
        """For when Redis won't stay up."""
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
