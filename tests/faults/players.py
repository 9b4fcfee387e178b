"""The clients. Each plays one game after another, and writes down what the service acknowledged."""

import json
import random
import threading
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from typing import NamedTuple

from tests.faults.tables import PAUSE_SECONDS
from tests.support.client import CALLS, simple_move

# Of turns on a clock, those left to run out; of acknowledged requests, those sent again all the same.
DOZED_SHARE = 0.03
REPEATED_SHARE = 0.05
# More are left to run out after a pause, since there are few such turns.
DOZED_AFTER_PAUSE_SHARE = 0.25
# A pause or a latecomer comes by this version, which is within the first hand.
_LAST_CUE = 60
# A game that answers nothing but 404 this many times running is left for the checks to report.
_MISSING_READS = 50


class Reply(NamedTuple):
    status: int
    body: dict
    replayed: bool


@dataclass
class Ledger:
    """What one client was told."""

    # By game id, each acknowledged move in order, as (seat, bid or card). "join" and "pause" count too.
    moves: dict = field(default_factory=dict)
    # The games in which "autopilot off" for seat 0 had to be sent more than once.
    came_back_twice: set = field(default_factory=set)
    # Each call that the service failed: its path, and when it was sent and answered, in ms.
    failures: list = field(default_factory=list)
    # Answers that no fault excuses.
    surprises: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)


class _TimeIsUp(Exception):
    pass


class Player(threading.Thread):
    def __init__(self, ports, api_key, tables, hands, last_game, time_is_up):
        super().__init__(daemon=True)
        self.ledger, self.in_game = Ledger(), False
        self._api_key, self._tables = api_key, cycle(tables)
        self._hands, self._last_game, self._time_is_up = hands, last_game, time_is_up
        self._replicas = [HTTPConnection("127.0.0.1", port, timeout=60) for port in ports]

    def run(self):
        try:
            while not self._last_game.is_set():
                self._play_game()
        except _TimeIsUp:
            pass
        except Exception as error:
            self.ledger.surprises.append(f"a client broke down: {error!r}")
        finally:
            for connection in self._replicas:
                connection.close()

    def _play_game(self):
        options = next(self._tables)
        # A latecomer needs a second hand to play in.
        hands = self._hands if "late_join" in options else random.randint(1, self._hands)
        rules = options.get("rules", {}) | {"max_hands": hands}
        table, tokens = (self._create if "seats" in options else self._search)(options | {"rules": rules})
        path, moves = f"/v1/games/{table['id']}", self.ledger.moves.setdefault(table["id"], [])
        cues = {
            step: random.randint(1, _LAST_CUE)
            for step, option in ((self._join, "late_join"), (self._pause, "metadata"))
            if option in options
        }
        self.in_game = True
        while table and table["status"] != "finished":
            seat = table.get("turn")
            if step := next((step for step, version in cues.items() if version <= table["version"]), None):
                del cues[step]
                moves += step(path, table, tokens)
                table = self._read(f"{path}/view", tokens[0])
            elif table.get("paused_by") in ("key", "players") and random.random() < 0.75:
                # Otherwise it tries a move, which ends the players' pause and not the key's.
                table = self._sit_out_pause(path, table, tokens[0])
            elif "paused_until" in table and table.get("paused_by", "absence") == "absence":
                table = self._come_back(path, table, tokens[0])
            elif seat not in tokens or ("turn_deadline" in table and random.random() < DOZED_SHARE):
                table = self._wait(path, table, tokens[0])
            elif (table := self._read(f"{path}/view", tokens[seat])) and table.get("turn") == seat:
                move = simple_move(table)
                # Otherwise the clock got there first, or the view was one that a failover undid.
                if after := self._move(path, table, move, tokens[seat]):
                    moves.append((seat, next(iter(move.values()), None)))
                    self.ledger.counts["acknowledged"] += 1
                    table = after
            elif table and "plays_from_hand" in table["seats"][seat] and table["hand"]:
                self.ledger.surprises.append(f"a latecomer saw cards too soon at {path}")
        self.in_game = False

    def _join(self, path, table, tokens):
        """With no key, so that they must watch. Gives what was acknowledged."""
        status, joined, _ = self._post("/v1/join", {"invite_code": table["invite_code"]}, None)
        if status != 201:
            self._must_be_over(path, tokens[0], f"a join got {status}")
            return []
        tokens[joined["seat"]] = joined["token"]
        return [(joined["seat"], "join")]

    def _pause(self, path, table, tokens):
        """Gives what was acknowledged. The last games have none, since it can make a turn long."""
        if self._last_game.is_set():
            return []
        if self._api_key and table["metadata"]["pause_by"] == "key":
            askers = {None: self._api_key}
        else:
            people = [each for each in table["seats"] if each["kind"] == "human"]
            askers = {each["seat"]: tokens[each["seat"]] for each in people if "plays_from_hand" not in each}
        asked = []
        for seat, token in askers.items():
            status, answer, _ = self._post(f"{path}/pause", {"seconds": PAUSE_SECONDS}, token)
            if status != 200:
                self._must_be_over(path, tokens[0], f"a pause got {status}")
                break
            asked.append((seat, "pause"))
            if "paused_until" in answer:
                break
        return asked

    def _must_be_over(self, path, token, refusal):
        if (table := self._read(f"{path}/view", token)) and table["status"] != "finished":
            self.ledger.surprises.append(f"{refusal} at {path}, which is in play")

    def _sit_out_pause(self, path, table, token):
        """Ends it, or lets it run out."""
        if random.random() < 0.5:
            self._post(f"{path}/resume", {}, self._api_key if table["paused_by"] == "key" else token)
        table = self._wait(path, table, token)
        if table and "turn_deadline" in table and random.random() < DOZED_AFTER_PAUSE_SHARE:
            version = table["version"]
            while table and table["version"] == version and not self._last_game.is_set():
                table = self._wait(path, table, token)
        return table

    def _come_back(self, path, table, token):
        retried = self.ledger.counts["retried"]
        back = self._request("PUT", f"{path}/autopilot", b'{"enabled": false}', token)
        if self.ledger.counts["retried"] > retried:
            self.ledger.came_back_twice.add(table["id"])
        return back.body if back.status == 200 else self._read(f"{path}/view", token)

    def _wait(self, path, table, token):
        return self._read(f"{path}/view?after={table['version']}&wait=5", token)

    def _create(self, options):
        created = self._made("/v1/games", options)
        return created["game"], {player["seat"]: player["token"] for player in created["players"]}

    def _search(self, terms):
        wish = terms | {"pool": uuid.uuid4().hex, "party": uuid.uuid4().hex}
        one, other = (self._made("/v1/quick-match", wish) for _ in range(2))
        if (one["game"]["id"], one["seat"], other["seat"]) != (other["game"]["id"], 0, 2):
            self.ledger.surprises.append(f"a party was split at {one['game']['id']}")
        return other["game"], {each["seat"]: each["token"] for each in (one, other)}

    def _made(self, path, body):
        status, answer, _ = self._post(path, body, self._api_key)
        assert status == 201, f"{path} got {status}: {answer}"
        return answer

    def _move(self, path, view, move, token, key=None):
        """The view after it, if it was acknowledged."""
        reply = self._post(path + CALLS[view["action"]], move, token, key)
        return reply.body if reply.status == 200 else None

    def _read(self, path, token):
        for _ in range(_MISSING_READS):
            if (reply := self._request("GET", path, None, token)).status == 200:
                return reply.body
            time.sleep(0.2)
        return None

    def _post(self, path, body, token, key=None):
        request = ("POST", path, json.dumps(body).encode(), token, key or str(uuid.uuid4()))
        reply = self._request(*request)
        self.ledger.counts["recovered"] += reply.replayed
        if reply.status < 300 and random.random() < REPEATED_SHARE:
            again = self._request(*request)
            if (again.status, again.replayed) != (reply.status, True):
                self.ledger.surprises.append(f"a repeat of {path} was not replayed: {again.status}")
        return reply

    def _request(self, method, path, body, token, key=None):
        """Asks any replica, again and again with the same key, until one gives a definite answer."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        pause = 0.05
        while not self._time_is_up.is_set():
            connection, sent_at = random.choice(self._replicas), 1000 * time.time()
            try:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                status, text = response.status, response.read()
            except (OSError, HTTPException):
                connection.close()
            else:
                if status not in (200, 201, 404, 409, 503):
                    self.ledger.surprises.append(f"{method} {path} got {status}: {text[:200]}")
                if status < 500:
                    return Reply(status, json.loads(text), "Idempotent-Replayed" in response.headers)
            self.ledger.failures.append((path, sent_at, 1000 * time.time()))
            self.ledger.counts["retried"] += 1
            time.sleep(random.uniform(0, pause))
            pause = min(2 * pause, 2)
        raise _TimeIsUp
