"""A proxy that spoils a socket at chosen moves, so that what happens does not depend on timing."""

import itertools
import json
import re
import socket
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler
from urllib.parse import urlsplit

from websockets.frames import Close, Frame, Opcode
from websockets.protocol import Protocol, Side

from tests.support.threaded_server import ThreadedServer

LOST_MOVE, LOST_ANSWER, BROKEN, SILENT = "lost move", "lost answer", "broken", "silent"


class SocketProxy(ThreadedServer):
    """`faults` says what befalls the first try of the nth move: a loss, a problem's status or a close code.

    `handshakes` gives the status with which to refuse the nth handshake. `cuts` gives the close code, or
    BROKEN, that comes in place of the nth update. After SILENT, in either, the socket stays open and carries
    nothing. Plain HTTP is passed on.
    """

    def __init__(self, upstream, faults, handshakes=None, cuts=None):
        super().__init__(_Handler)
        self.upstream = (urlsplit(upstream).hostname, urlsplit(upstream).port)
        self.faults, self.handshakes, self.connections = faults, handshakes or {}, 0
        self.cuts, self.updates = cuts or {}, itertools.count()
        # Each move by its id.
        self.moves = {}


class _Handler(StreamRequestHandler):
    disable_nagle_algorithm = True
    # The id of the move whose answer is to be lost, with all that comes before it.
    doomed = None
    is_silent = False

    def handle(self):
        head = _head(self.rfile)
        if is_socket := b"upgrade: websocket" in head.lower():
            self.server.connections += 1
            if status := self.server.handshakes.get(self.server.connections - 1):
                self.wfile.write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % status)
                return
            # Frames are read here, so they must not be compressed.
            head = re.sub(rb"(?im)^sec-websocket-extensions:.*\n", b"", head)
        else:
            # Or a socket could follow on this connection, unseen.
            head = re.sub(rb"(?im)^connection:.*\r", b"Connection: close\r", head)
        with socket.create_connection(self.server.upstream) as self.api, self.api.makefile("rb") as answers:
            self.api.sendall(head)
            down = threading.Thread(target=self._pass_down, args=(answers, is_socket), daemon=True)
            down.start()
            with suppress(OSError):
                if is_socket:
                    self._pass_moves_up()
                else:
                    _copy(self.rfile, self.api)
            _hang_up(self.api)
            down.join()

    def _pass_moves_up(self):
        for frame in _frames(self.rfile, Side.SERVER):
            message, fault = _message(frame), None
            if "id" in message and message["id"] not in self.server.moves:
                fault = self.server.faults.get(len(self.server.moves))
                self.server.moves[message["id"]] = message
            if fault == SILENT:
                self.is_silent = True
            if self.is_silent:
                continue
            if fault == LOST_MOVE:
                return
            if fault == LOST_ANSWER:
                self.doomed = message["id"]
            if not isinstance(fault, int):
                self.api.sendall(frame.serialize(mask=True))
            elif fault < 1000:
                problem = {"status": fault, "code": f"status_{fault}", "detail": "From the proxy."}
                answer = {"type": "problem", "id": message["id"], "problem": problem}
                self._send(Frame(Opcode.TEXT, json.dumps(answer).encode()))
            else:
                self._send(Frame(Opcode.CLOSE, Close(fault, "").serialize()))
                return

    def _pass_down(self, answers, is_socket):
        with suppress(OSError):
            if is_socket:
                self.wfile.write(_head(answers))
                self._pass_answers_down(answers)
            else:
                _copy(answers, self.connection)
        if not self.is_silent:
            _hang_up(self.connection)

    def _pass_answers_down(self, answers):
        for frame in _frames(answers, Side.CLIENT):
            message = _message(frame)
            if self.is_silent:
                return
            is_update = message.get("type") in ("update", "moves")
            if is_update and (cut := self.server.cuts.get(next(self.server.updates))):
                self.is_silent = cut == SILENT
                if isinstance(cut, int):
                    self._send(Frame(Opcode.CLOSE, Close(cut, "").serialize()))
                return
            if not self.doomed:
                self._send(frame)
            elif message.get("id") == self.doomed:
                return

    def _send(self, frame):
        self.wfile.write(frame.serialize(mask=False))


def _head(reader):
    head = b""
    while not head.endswith(b"\r\n\r\n") and (line := reader.readline()):
        head += line
    return head


def _copy(reader, connection):
    while data := reader.read1():
        connection.sendall(data)


def _frames(reader, side):
    protocol = Protocol(side, max_size=None)
    while data := reader.read1():
        protocol.receive_data(data)
        yield from protocol.events_received()


def _message(frame):
    return json.loads(bytes(frame.data)) if frame.opcode is Opcode.TEXT else {}


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
