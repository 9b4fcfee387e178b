"""Wake-ups from Redis, on one subscriber connection for each master.

A wake-up is a hint. Whenever one may have been missed, the listener is called with None.
"""

import math
import threading
import time
from collections.abc import Callable
from typing import Any

import redis
from redis.exceptions import AskError, ClusterDownError, MovedError

from spades.failures import StoreUnavailable
from spades.monitoring.logs import log
from spades.monitoring.metrics import STORE_ERRORS
from spades.store.redis.client import Client, Script
from spades.store.redis.location import Address
from spades.store.redis.nodes import Nodes
from spades.store.redis.partitions import PREFIXES, partition_of_key

_TICK_SECONDS = 0.25
_PING_SECONDS = 2
_SILENCE_SECONDS = 5
_POLL_SECONDS = 1.5
_FAILING_SECONDS = 60
_ASK_AGAIN_SECONDS = 60
_ANNOUNCE = Script("announce")

Listener = Callable[[bytes | None], None]


class Wakeups:
    def __init__(self, client: Client) -> None:
        self._client, self._nodes = client, client.nodes
        self._listeners: dict[str, Listener] = {}
        self._subscribers: dict[Address | None, _Subscriber] = {}
        self._keeper: threading.Thread | None = None
        self._failed_at = -math.inf

    @property
    def are_failing(self) -> bool:
        return time.monotonic() - self._failed_at < _FAILING_SECONDS

    def report_failure(self, message: str) -> None:
        STORE_ERRORS.labels("wake_up").inc()
        if not self.are_failing:
            self._failed_at = time.monotonic()
            log.warning("wake_ups_failing", message=message[:200])

    def announce(self, channel: str, message: bytes) -> bool:
        """Publishes from a script. Gives whether it used plain pub/sub, for want of the sharded kind."""
        sent_with: bytes | None = self._client.run(_ANNOUNCE, partition_of_key(channel), [channel], [message])
        return sent_with == b"PUBLISH"

    def listen(self, channel: str, wake: Listener) -> None:
        """A channel has one listener in a process. It is first called once the subscription holds."""
        self._listeners[channel] = wake
        if self._keeper is None:
            self._keeper = threading.Thread(target=self._keep_subscribers, name="redis-wakeups", daemon=True)
            self._keeper.start()
        self._send("SUBSCRIBE", channel)

    def forget(self, channel: str) -> None:
        del self._listeners[channel]
        self._send("UNSUBSCRIBE", channel)

    def _send(self, command: str, channel: str) -> None:
        if subscriber := self._subscribers.get(self._client.known_master(partition_of_key(channel))):
            subscriber.change(command, channel)

    def _keep_subscribers(self) -> None:
        while not self._nodes.closed.is_set():
            for address in set(self._nodes.masters):
                if address not in self._subscribers or not self._subscribers[address].is_alive():
                    self._subscribers[address] = _Subscriber(self, self._nodes, address, self._listeners)
                    self._subscribers[address].start()
            time.sleep(_TICK_SECONDS)


class _Subscriber(threading.Thread):
    """One connection's life: it subscribes, then reads until it breaks or the masters change."""

    def __init__(
        self, wakeups: Wakeups, nodes: Nodes, address: Address, listeners: dict[str, Listener]
    ) -> None:
        super().__init__(name="redis-subscriber", daemon=True)
        self._nodes, self._address, self._listeners = nodes, address, listeners
        self._wakeups, self._is_plain = wakeups, False
        self._connection: Any = None
        self._sending = threading.Lock()

    def change(self, command: str, channel: str) -> None:
        self.send(command if self._is_plain else "S" + command, channel)

    def send(self, *command: str) -> None:
        with self._sending:
            try:
                if self._connection:
                    self._connection.send_command(*command)
            except (redis.RedisError, OSError):
                self._connection = None

    def run(self) -> None:
        masters = self._nodes.masters
        try:
            self._is_plain = self._scripts_use_plain_pubsub(masters)
            connection: Any = self._nodes.connect(self._address)
        except (redis.RedisError, OSError, StoreUnavailable, ValueError):
            return
        try:
            self._connection = connection
            for channel in list(self._listeners):
                if masters[partition_of_key(channel)] == self._address and channel in self._listeners:
                    self.change("SUBSCRIBE", channel)
            self._read(masters)
        except (MovedError, AskError, ClusterDownError):
            pass  # the masters are about to change
        except redis.ResponseError as refusal:
            self._fall_back_to_polling(str(refusal))
        except (redis.RedisError, OSError, StoreUnavailable):
            pass
        finally:
            with self._sending:
                self._connection = None
                connection.disconnect()

    def _scripts_use_plain_pubsub(self, masters: tuple[Address, ...]) -> bool:
        """Plain and sharded pub/sub don't hear each other, so a subscriber must match the publishers."""
        return self._wakeups.announce(PREFIXES[masters.index(self._address)] + "hello", b"")

    def _fall_back_to_polling(self, refusal: str) -> None:
        """Wakes every listener and pauses. The next subscriber does so again if it is refused too."""
        self._connection = None
        self._wakeups.report_failure(refusal)
        for wake in list(self._listeners.values()):
            wake(None)
        self._nodes.closed.wait(_POLL_SECONDS)

    def _read(self, masters: tuple[Address, ...]) -> None:
        heard_at = asked_at = time.monotonic()
        while (connection := self._connection) and self._nodes.masters is masters:
            if heard_at - asked_at > _ASK_AGAIN_SECONDS:  # its user's rights may have changed
                if self._scripts_use_plain_pubsub(masters) != self._is_plain:
                    return
                asked_at = heard_at
            try:
                kind, channel, *rest = connection.read_response(
                    timeout=_PING_SECONDS, disconnect_on_error=False
                )
            except redis.TimeoutError:
                if time.monotonic() - heard_at > _SILENCE_SECONDS or self._nodes.closed.is_set():
                    return
                # Outside subscribed mode PING's answer has another shape; this one is the same in both.
                self.send("UNSUBSCRIBE", "ping")
                continue
            heard_at = time.monotonic()
            if wake := self._listeners.get(channel := channel.decode()):
                if kind == b"sunsubscribe":  # Redis's own doing, when a slot moves
                    self.change("SUBSCRIBE", channel)
                else:
                    wake(rest[0] if kind in (b"smessage", b"message") else None)
