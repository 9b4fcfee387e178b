"""A proxy that fails in each of the ways that leave a client unsure whether its POST was done."""

import itertools
from collections import Counter
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import httpx

from tests.support.threaded_server import ThreadedServer

# The first is the creation of the game. Every POST is passed on, so each retry must be a replay.
FAULTS = {0: "no answer", 3: "half an answer", 6: "bad gateway", 9: "unavailable", 40: "no answer"}
WITH_SILENCE = FAULTS | {20: "silence"}


class LossyProxy(ThreadedServer):
    def __init__(self, upstream, faults=FAULTS):
        super().__init__(_Handler)
        self.upstream = httpx.Client(base_url=upstream, timeout=40, verify=False, trust_env=False)
        self.faults, self.posts = faults, itertools.count()
        self.seen = Counter()
        # The keys whose answer was spoilt. Other repeats are not counted, since a slow machine causes some.
        self.awaited = set()

    def __exit__(self, *_):
        super().__exit__()
        self.upstream.close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        # It passes on only whole answers, as some proxies do.
        is_endless = urlsplit(self.path).path.endswith(("/socket", "/stream"))
        self._send(httpx.Response(502) if is_endless else self._pass_on())

    def do_POST(self):
        answer, fault = self._pass_on(), self.server.faults.get(next(self.server.posts))
        key, awaited = self.headers["Idempotency-Key"], self.server.awaited
        is_replay = key in awaited and "Idempotent-Replayed" in answer.headers
        self.server.seen.update(faults=bool(fault), replays=is_replay)
        (awaited.add if fault else awaited.discard)(key)
        match fault:
            case None:
                self._send(answer)
            case "half an answer":
                self._send(answer, length=20)
            case "silence":
                self.rfile.read()  # until the client gives up
            case "bad gateway":
                self._send(httpx.Response(502, html="<h1>Bad Gateway</h1>"))
            case "unavailable":
                self._send(httpx.Response(503, html="<h1>Later</h1>", headers={"Retry-After": "0"}))

    def _pass_on(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # httpx would inflate the body, and leave the headers that say it is compressed.
        headers = httpx.Headers(self.headers.items())
        headers["Accept-Encoding"] = "identity"
        return self.server.upstream.request(self.command, self.path, content=body, headers=headers)

    def _send(self, answer, length=None):
        self.send_response_only(answer.status_code)
        for name, value in (dict(answer.headers) | {"connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.content[:length])

    def log_message(self, *_):
        pass
