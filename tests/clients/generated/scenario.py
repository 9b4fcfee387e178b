"""The one scenario that each generated client plays. Its program prints what it has read, a line a step."""

import json
from http.server import BaseHTTPRequestHandler

import httpx

from tests.support.threaded_server import ThreadedServer

# What each is when it is left out. The last three are house rules, of the standard preset.
SWITCHES = {
    "assistance": "true",
    "auto_start": "true",
    "late_join": "false",
    "rematch": "true",
    "signals": "true",
    "undo": "false",
    "nil_allowed": "true",
    "ten_for_200": "false",
    "cap_team_bid": "false",
}
EXPECTED = [
    "empty create: bidding",
    "jokers to 300: target 300, nil false, ten for 200 true, least bid 4",
    *(f"{name} left out, on, off: {default} true false" for name, default in SWITCHES.items()),
    "a grace of 0: 0",
    "before a bid: bid absent, deadline absent",
    "a blind bid of 0: bid 0, blind nil true",
    "a bid of 14: 422 validation_failed bid",
    "a whole hand: 13 cards, finished",
    "last event: from_a_later_release",
]


def check_scenario(service_url, play):
    """`play` runs a client's program against a URL, and gives what it printed."""
    with LaterRelease(service_url) as later:
        assert play(later.url).splitlines() == EXPECTED


class LaterRelease(ThreadedServer):
    """The service, with a new field in every object of every answer, and a new type of event."""

    def __init__(self, upstream):
        super().__init__(_Handler)
        self.upstream = httpx.Client(base_url=upstream, timeout=40, verify=False, trust_env=False)

    def __exit__(self, *_):
        super().__exit__()
        self.upstream.close()


def _grown(value):
    if "events" in value:
        last = value["events"][-1]
        value["events"].append(
            {"version": last["version"] + 1, "type": "from_a_later_release", "at": last["at"]}
        )
    return value | {"from_a_later_release": {"list": [1]}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.upstream.request(
            self.command, self.path, content=sent, headers=self.headers.items()
        )
        body = json.dumps(answer.json(object_hook=_grown)).encode()
        self.send_response_only(answer.status_code)
        self.send_header("Content-Type", answer.headers["Content-Type"])
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET
