"""An expiring flag for each player whose call was shed or failed. Each flag extends their clock."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence

from spades.store.ids import digest, partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Command
from spades.table.clocks.clock import FailedCall

_FLAG_MS = 60_000
# A flag is written with the next heartbeat, so its call may have failed this long before.
_WRITE_DELAY_MS = 2000
_MOST_UNWRITTEN = 50_000


class FailedCalls:
    def __init__(self, client: Client) -> None:
        self._client = client
        # When the call failed and whether its caller was flooding, by game id and caller name.
        self._unwritten: dict[tuple[str, str], tuple[float, bool]] = {}

    def note(self, game_id: str, caller_name: str, is_flooding: bool) -> None:
        """Only in memory, since either Redis or this process is in trouble."""
        if len(self._unwritten) < _MOST_UNWRITTEN:
            self._unwritten[game_id, caller_name] = time.monotonic(), is_flooding

    def write(self, partitions: Collection[int], now: int) -> None:
        """If Redis fails, the flags are kept for the next heartbeat."""
        commands, written = defaultdict[int, list[Command]](list), []
        for (game_id, name), (failed_at, is_flooding) in self._unwritten.copy().items():
            if (partition := partition_of(game_id)) in partitions:
                # A late heartbeat must not date it in a later turn.
                start = now - max(int(1000 * (time.monotonic() - failed_at)), _WRITE_DELAY_MS)
                flag = f"{start} {start + _WRITE_DELAY_MS} {is_flooding:d}"
                commands[partition].append(("SET", _key(game_id, name), flag, "PX", _FLAG_MS))
                written.append((game_id, name))
        self._client.gather(commands, partial=True)
        for caller in written:
            self._unwritten.pop(caller, None)

    def of(self, game_id: str, caller_names: Sequence[str]) -> list[FailedCall]:
        keys = [_key(game_id, name) for name in caller_names]
        flags = self._client.call(partition_of(game_id), ("MGET", *keys))[0] if keys else []
        found = (map(int, flag.split()) for flag in flags if flag)
        return [FailedCall(start, end, bool(was_flooding)) for start, end, was_flooding in found]


def _key(game_id: str, caller_name: str) -> str:
    return KEYS[partition_of(game_id)].failed_call(digest(game_id, caller_name))
