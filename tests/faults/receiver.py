"""A webhook receiver that checks signatures, and refuses some deliveries so that they must come again."""

import base64
import random
import secrets
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook


class Hook(NamedTuple):
    game_id: str
    version: int
    type: str
    seat: int | None
    # A failover can reuse a version, and the time tells the two apart.
    timestamp: str


class Receiver(ThreadingHTTPServer):
    request_queue_size = 128
    refused_share = 0.02

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        self.accepted = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):  # a worker was killed
            super().handle()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        notice = Webhook(self.server.secret).verify(body, dict(self.headers))
        data, refuse = notice["data"], random.random() < self.server.refused_share
        if not refuse:
            hook = Hook(
                data["game_id"], data["version"], notice["type"], data.get("seat"), notice["timestamp"]
            )
            self.server.accepted.append(hook)
        self.send_response_only(500 if refuse else 204)
        self.send_header("Content-Length", "0")
        self.end_headers()
