"""A game's channel. It carries each commit's id; and presence and signals, which change no game."""

from collections.abc import Callable

from spades.store.formats.codec import COMMIT_ID_BYTES
from spades.store.keys import keys_for
from spades.store.redis.client import Client, Script
from spades.store.redis.wakeups import Wakeups
from spades.table.responses.presence import Signal

LONGEST_PRESENCE_MS = 60_000
# A player is shown as connected for this long after their connection ends, so a reconnect shows no gap.
LINGER_MS = 10_000
_CLOSED = "closed"
# A lobby asks how long a player has been away, so an entry is kept after it has lapsed.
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
        channel = keys_for(game_id).game(game_id)
        self._wakeups.listen(channel, lambda message: hear(_decoded(message)))
        return lambda: self._wakeups.forget(channel)

    def mark_present(self, game_id: str, nonce: str, through: str, for_ms: int) -> None:
        """`through` tells apart the ways in which one player is there, so that each lapses by itself."""
        self._mark(game_id, f"{nonce} {through}", for_ms, instead_of="")

    def mark_closed(self, game_id: str, nonce: str, through: str) -> None:
        self._mark(game_id, f"{nonce} {_CLOSED}", LINGER_MS, instead_of=f"{nonce} {through}")

    def present(self, game_id: str) -> dict[str, float]:
        """By nonce, the seconds until each player who is shown as connected would lapse."""
        now, marks = self._marks(game_id)
        return {nonce: (at - now) / 1000 for nonce, _, at in marks if at > now}

    def last_connected(self, game_id: str) -> dict[str, int]:
        """By nonce, when each player's connection ended; or a time to come, if it has not."""
        _, marks = self._marks(game_id)
        ends = [(at - LINGER_MS * (through == _CLOSED), nonce) for nonce, through, at in marks]
        return {nonce: at for at, nonce in sorted(ends)}

    def _mark(self, game_id: str, member: str, for_ms: int, instead_of: str) -> None:
        keys = keys_for(game_id)
        arguments = (member, for_ms, _REMEMBERED_MS, keys.game(game_id), PRESENCE_CHANGED, instead_of)
        self._client.run(_PRESENT, keys.partition, [keys.presence(game_id)], arguments)

    def _marks(self, game_id: str) -> tuple[int, list[tuple[str, str, int]]]:
        """The time; and each mark's nonce, its way of being there and its end, the earliest first."""
        keys = keys_for(game_id)
        read = ("ZRANGE", keys.presence(game_id), 0, -1, "WITHSCORES")
        time, entries = self._client.call(keys.partition, ("TIME",), read)
        marks = []
        for member, at in zip(entries[::2], entries[1::2], strict=True):
            nonce, through = member.decode().split()
            marks.append((nonce, through, int(float(at))))
        return self._client.set_clock(keys.partition, time), marks

    def send_signal(self, game_id: str, signal: Signal) -> None:
        message = b"%s%d %s" % (_SIGNAL, signal.seat, signal.code.encode())
        self._wakeups.announce(keys_for(game_id).game(game_id), message)


def _decoded(message: bytes | None) -> bytes | Signal | None:
    if not (message and message.startswith(_SIGNAL)):
        return message
    seat, code = message.removeprefix(_SIGNAL).decode().split()
    return Signal(int(seat), code)
