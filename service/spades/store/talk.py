"""Presence and signals. They travel on a game's channel, and touch nothing that is stored of the game."""

from typing import NamedTuple

from spades.store.client import Client, Script
from spades.store.codec import COMMIT_ID_BYTES
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.talk import Signal

LONGEST_PRESENCE_MS = 60_000

# Any other message on the channel is a commit id.
_NO_COMMIT = bytes(COMMIT_ID_BYTES)
PRESENCE_CHANGED = _NO_COMMIT + b"presence"
# A feed takes this for a commit, and so wakes all who wait on the game.
COACH_ANSWERED = _NO_COMMIT + b"coach"
_SIGNAL = _NO_COMMIT + b"signal "
_PRESENT = Script("present")
_ANNOUNCE = Script("announce")


class Present(NamedTuple):
    nonces: frozenset[str]
    # Until the first of them would lapse. None if there is nobody.
    seconds_left: float | None


class Talk:
    def __init__(self, client: Client) -> None:
        self._client = client

    def mark_present(self, game_id: str, nonce: str, through: str, for_ms: int) -> None:
        """`through` tells apart the ways in which one player is there, so that each lapses by itself."""
        partition = partition_of(game_id)
        keys = KEYS[partition]
        arguments = (f"{nonce} {through}", for_ms, LONGEST_PRESENCE_MS, keys.game(game_id), PRESENCE_CHANGED)
        self._client.run(_PRESENT, partition, [keys.presence(game_id)], arguments)

    def present(self, game_id: str) -> Present:
        partition = partition_of(game_id)
        read = ("ZRANGE", KEYS[partition].presence(game_id), 0, -1, "WITHSCORES")
        time, entries = self._client.call(partition, ("TIME",), read)
        self._client.set_clock(partition, time)
        now = self._client.now(partition)
        # In order of time, so each player's longest is the one that stays.
        until = {
            member.split()[0].decode(): float(at)
            for member, at in zip(entries[::2], entries[1::2], strict=True)
        }
        left = {nonce: (at - now) / 1000 for nonce, at in until.items() if at > now}
        return Present(frozenset(left), min(left.values(), default=None))

    def send_signal(self, game_id: str, signal: Signal) -> None:
        partition = partition_of(game_id)
        message = b"%s%d %s" % (_SIGNAL, signal.seat, signal.code.encode())
        self._client.run(_ANNOUNCE, partition, [KEYS[partition].game(game_id)], [message])


def signal_in(message: bytes) -> Signal | None:
    if not message.startswith(_SIGNAL):
        return None
    seat, code = message.removeprefix(_SIGNAL).decode().split()
    return Signal(int(seat), code)
