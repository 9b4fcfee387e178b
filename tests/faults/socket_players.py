"""Clients that send their moves on sockets, and retry them through either door."""

import json
import logging
import random
import time
import uuid
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.players import REPEATED_SHARE, Player

# Of moves whose socket failed them, those that are retried over HTTP.
HTTP_RETRY_SHARE = 0.5
_ANSWER_SECONDS = 60
# The client logs a traceback for some of the ways in which a fault ends its connection.
logging.getLogger("websockets.client").setLevel(logging.CRITICAL)


class SocketPlayer(Player):
    def __init__(self, ports, *others):
        super().__init__(ports, *others)
        self._ports = ports
        # By token, the open socket, and the last version that it or one before it brought.
        self._sockets, self._versions = {}, {}
        # The tokens whose socket asked for brief updates.
        self._brief = set()

    def _play_game(self):
        try:
            super()._play_game()
        finally:
            for token in list(self._sockets):
                self._hang_up(token)
            self._versions.clear()

    def _move(self, path, view, move, token):
        key = str(uuid.uuid4())
        message = {"type": view["action"], "id": key, **move}
        while not (answer := self._ask(path, token, message)):
            self.ledger.counts["retried"] += 1
            time.sleep(random.uniform(0, 0.5))
            if random.random() < HTTP_RETRY_SHARE or self._time_is_up.is_set():
                return super()._move(path, view, move, token, key)
        if answer["type"] == "problem":
            if answer["problem"]["status"] not in (404, 409):
                self.ledger.surprises.append(f"a socket of {path} got {answer}")
            return None
        self.ledger.counts["recovered"] += answer.get("replayed", False)
        self.ledger.counts["on sockets"] += 1
        self.ledger.counts["compressed"] += bool(self._sockets[token].protocol.extensions)
        self.ledger.counts["brief"] += token in self._brief
        if random.random() < REPEATED_SHARE:
            again = self._ask(path, token, message)
            if again and not again.get("replayed"):
                self.ledger.surprises.append(f"a repeat on a socket of {path} was not replayed: {again}")
        return self._read(f"{path}/view", token) or view

    def _ask(self, path, token, message):
        """The answer, or None if it is worth asking again."""
        sent_at = 1000 * time.time()
        try:
            socket = self._sockets.get(token) or self._open(path, token)
            socket.send(json.dumps(message))
            while (answer := json.loads(socket.recv(_ANSWER_SECONDS))).get("id") != message["id"]:
                if answer["type"] in ("update", "moves"):
                    self._note(answer, path, token)
        except (OSError, WebSocketException):
            self._hang_up(token)
        else:
            if answer["type"] != "problem" or answer["problem"]["status"] != 503:
                return answer
        self.ledger.failures.append((path, sent_at, 1000 * time.time()))
        return None

    def _open(self, path, token):
        url = f"ws://127.0.0.1:{random.choice(self._ports)}{path}/socket"
        if random.random() < 0.5:
            url += "?updates=brief"
            self._brief.add(token)
        compression = random.choice(["deflate", None])
        socket = connect(
            url, compression=compression, proxy=None, ping_interval=None, max_queue=None, close_timeout=1
        ).__enter__()
        self._sockets[token] = socket
        resume = {"after": self._versions[token]} if token in self._versions else {}
        socket.send(json.dumps({"type": "hello", "token": token, **resume}))
        return socket

    def _note(self, update, path, token):
        events, known = update["events"], self._versions.get(token)
        self.ledger.counts["brief updates"] += update["type"] == "moves"
        if update["type"] == "moves" and (token not in self._brief or known is None):
            self.ledger.surprises.append(f"a socket of {path} got a brief update that it could not use")
        if events and known is not None and events[0]["version"] != known + 1:
            self.ledger.surprises.append(f"a socket of {path} went from {known} to {events[0]['version']}")
        self._versions[token] = events[-1]["version"] if events else update["view"]["version"]

    def _hang_up(self, token):
        self._brief.discard(token)
        if socket := self._sockets.pop(token, None):
            with suppress(OSError):
                socket.close()
