"""A client for tests, of an app in this process or of a real server. Every answer is held to the spec."""

import json
from contextlib import contextmanager
from datetime import datetime

import httpx

from tests.support import contract
from tests.support.processes import PATIENCE_SECONDS, eventually

HUMAN, OPEN, BOT = {"kind": "human"}, {"kind": "open"}, {"kind": "bot"}
CALLS = {
    "blind_bid": "/blind-bids",
    "bid": "/bids",
    "play": "/plays",
    "blind_nil": "/blind-nil",
    "pass": "/passes",
}


def person(external_id, kind="human"):
    return {"kind": kind, "external_id": external_id}


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    problem = ok(response, status)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert (problem["code"], problem["status"]) == (code, status)
    return problem


def wrong_fields(response):
    return {error["field"] for error in refused(response, 422, "validation_failed")["errors"]}


def simple_move(view):
    """A legal body for the awaited call."""
    match view["action"]:
        case "bid":
            return {"bid": min(view["legal_bids"], key=lambda bid: abs(bid - 3))}
        case "blind_bid":
            return {"bid": view["legal_bids"][0]} if view["hand_number"] % 2 else {}
        case "blind_nil":
            return {"accept": True}
        case "pass":
            return {"cards": view["hand"][: view["pass_count"]]}
    return {"card": view["legal_cards"][0]}


class Client:
    def __init__(self, url="http://spades.test", app=None, address="127.0.0.1"):
        transport = httpx.WSGITransport(app, remote_addr=address) if app else None
        self.http = httpx.Client(
            base_url=url, transport=transport, timeout=PATIENCE_SECONDS, verify=False, trust_env=False
        )

    def call(self, method, path, body=None, token=None, key=None, headers=None, **options):
        headers = _headers(token, key) | (headers or {})
        response = self.http.request(method, path, json=body, headers=headers, **options)
        contract.check(response)
        return response

    def get(self, path, token=None, **options):
        return self.call("GET", path, None, token, **options)

    def post(self, path, body=None, token=None, **options):
        return self.call("POST", path, body, token, **options)

    def create(self, seats=(HUMAN,) * 4, token=None, **body):
        return Game(self, ok(self.post("/v1/games", {"seats": seats, **body}, token), 201))

    @contextmanager
    def stream(self, path, token=None, last_event_id=None):
        """Gives the updates, each as its data with its `id` added."""
        resume = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        with self.http.stream("GET", path, headers=_headers(token, None) | resume) as response:
            assert response.status_code == 200, response.read()
            yield _updates(response)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()


class Game:
    def __init__(self, client, created):
        self.client, self.id = client, created["game"]["id"]
        self.path = f"/v1/games/{self.id}"
        self.tokens = {player["seat"]: player["token"] for player in created.get("players", [created])}
        self.host, self.spectator = created.get("host_token"), created.get("spectator_token")
        self.invite_code = created.get("invite_code")

    def get(self, tail, seat=0, **options):
        return self.client.get(self.path + tail, self.tokens.get(seat, seat), **options)

    def post(self, tail, body=None, seat=0, **options):
        """`seat` is a seat's number, or any credential."""
        return self.client.post(self.path + tail, body, self.tokens.get(seat, seat), **options)

    def table(self):
        return ok(self.get("", self.spectator or next(iter(self.tokens))))

    def view(self, seat=0):
        return ok(self.get("/view", seat))

    def own_turn(self, seat=0):
        """Waits for the seat's turn, or for the end, and gives its view."""

        def arrived():
            view = ok(self.get("/view?wait=30", seat))
            return (view.get("turn") == seat or view["status"] == "finished") and view

        return eventually(arrived)

    def events(self):
        return ok(self.get("/events?limit=1000", self.spectator or next(iter(self.tokens))))["events"]

    def happenings(self):
        return [event["type"] for event in self.events()]

    def autopilot(self, seat, enabled):
        return self.client.call("PUT", self.path + "/autopilot", {"enabled": enabled}, self.tokens[seat])

    def join(self, token=None, **body):
        joined = ok(self.client.post("/v1/join", {"invite_code": self.invite_code, **body}, token), 201)
        self.tokens[joined["seat"]] = joined["token"]
        return joined

    def step(self, **options):
        """Makes the awaited move for a human, and gives the view after it."""
        seat = self.table()["turn"]
        view = self.view(seat)
        return ok(self.post(CALLS[view["action"]], simple_move(view), seat, **options))

    def play_out(self):
        while (view := self.step())["status"] != "finished":
            pass
        return view

    def resign(self):
        """Ends the game, lost by team A."""
        return [ok(self.post("/resign", seat=seat)) for seat in (0, 2) if seat in self.tokens][-1]


def _headers(token, key):
    return ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Idempotency-Key": key} if key else {})


def _updates(response):
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            assert fields["event"] == "update"
            data = json.loads(fields["data"])
            contract.validator("#/components/schemas/StreamUpdate").validate(data)
            yield data | {"id": int(fields["id"])}
            fields = {}
