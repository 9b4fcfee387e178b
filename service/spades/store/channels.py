"""A game's channel. It carries each commit's id; and presence and signals, which change no game."""

from collections.abc import Callable

from spades.store.formats.codec import COMMIT_ID_BYTES
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.client import Client, Script
from spades.store.redis.wakeups import Wakeups
from spades.table.shapes.presence import Signal

LONGEST_PRESENCE_MS = 60_000
# A lobby asks how long a player has been away, so a mark is kept after it has lapsed.
_REMEMBERED_MS = 24 * 3_600_000

_NO_COMMIT = bytes(COMMIT_ID_BYTES)
PRESENCE_CHANGED = _NO_COMMIT + b"presence"
# A feed takes this for a commit, and so wakes all who wait on the game.
ANSWERED = _NO_COMMIT + b"coach"
_SIGNAL = _NO_COMMIT + b"signal "
_PRESENT = Script("present")


class Channels:
    def __init__(self, client: Client, wakeups: Wakeups) -> None:
        self._client, self._wakeups = client, wakeups

    def listen(self, game_id: str, hear: Callable[[bytes | Signal | None], None]) -> Callable[[], None]:
        """None says that something may have been missed. Gives the way to stop."""
        partition = partition_of(game_id)
        channel = KEYS[partition].game(game_id)
        self._wakeups.listen(partition, channel, lambda message: hear(_decoded(message)))
        return lambda: self._wakeups.forget(channel)

    def mark_present(self, game_id: str, nonce: str, through: str, for_ms: int) -> None:
        """`through` tells apart the ways in which one player is there, so that each lapses by itself."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        arguments = (f"{nonce} {through}", for_ms, _REMEMBERED_MS, keys.game(game_id), PRESENCE_CHANGED)
        self._client.run(_PRESENT, partition, [keys.presence(game_id)], arguments)

    def present(self, game_id: str) -> dict[str, float]:
        """By nonce, the seconds until each player who is connected would lapse."""
        now, marks = self._marks(game_id)
        return {nonce: (at - now) / 1000 for nonce, at in marks.items() if at > now}

    def last_present(self, game_id: str) -> dict[str, int]:
        """By nonce, until when each player was connected, or will count as that."""
        return self._marks(game_id)[1]

    def _marks(self, game_id: str) -> tuple[int, dict[str, int]]:
        partition = partition_of(game_id)
        read = ("ZRANGE", KEYS[partition].presence(game_id), 0, -1, "WITHSCORES")
        time, entries = self._client.call(partition, ("TIME",), read)
        # In order of time, so each player's latest is the one that stays.
        marks = zip(entries[::2], entries[1::2], strict=True)
        return self._client.set_clock(partition, time), {
            member.split()[0].decode(): int(float(at)) for member, at in marks
        }

    def send_signal(self, game_id: str, signal: Signal) -> None:
        partition, message = partition_of(game_id), b"%s%d %s" % (_SIGNAL, signal.seat, signal.code.encode())
        self._wakeups.announce(partition, KEYS[partition].game(game_id), message)


def _decoded(message: bytes | None) -> bytes | Signal | None:
    if not (message and message.startswith(_SIGNAL)):
        return message
    seat, code = message.removeprefix(_SIGNAL).decode().split()
    return Signal(int(seat), code)
