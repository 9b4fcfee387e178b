"""A socket for tests. Every message from the server is held to the spec."""

import json
from contextlib import contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support import contract
from tests.support.processes import PATIENCE_SECONDS


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.connection.recv(PATIENCE_SECONDS))
        contract.validator(f"#/components/schemas/Socket{message['type'].title()}").validate(message)
        self.heard.append(message)
        return message

    def next(self, *kinds):
        while (message := self.receive())["type"] not in kinds:
            pass
        return message

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.next("done", "problem")

    def until_closed(self):
        """Gives the server's close code."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def updates(self):
        return [message for message in self.heard if message["type"] == "update"]

    def events(self):
        return [event for update in self.updates() for event in update["events"]]

    def reach(self, version):
        """Gives the update that brings this version."""
        while not (updates := self.updates()) or version_of(updates[-1]) < version:
            self.next("update")
        return updates[-1]


def version_of(update):
    return update.get("view", update.get("table"))["version"]


@contextmanager
def bare_socket(client, path, **options):
    url = str(client.http.base_url).replace("http", "ws", 1).rstrip("/") + path
    options = {"proxy": None, "max_queue": None, "ping_interval": None, "close_timeout": 1} | options
    with connect(url, open_timeout=PATIENCE_SECONDS, **options) as connection:
        yield Socket(connection)


@contextmanager
def socket_to(client, game, seat, **hello):
    """`seat` is a seat's number, or any credential. The first update has come."""
    with bare_socket(client, game.path + "/socket") as socket:
        socket.send("hello", token=game.tokens.get(seat, seat), **hello)
        socket.next("update")
        yield socket
