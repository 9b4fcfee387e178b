"""Twice the load that a replica can take, from clients that never wait for an answer before sending."""

import asyncio
import itertools
import os
import statistics
import time
import uuid
from collections import Counter, deque
from contextlib import ExitStack
from typing import NamedTuple

from msgspec import json

from bench.moves import rigs
from bench.moves.meter import ratio
from bench.moves.players import Crowd
from spades.server.settings import Settings

GAMES = 3000
BURST_SECONDS, AFTER_SECONDS = 9, 4
# The release to compare with, in short rounds.
RELEASE_1_1 = "c4b8313"
ROUNDS, ROUND_SECONDS = 7, 5
ADDRESSES = [f"127.0.1.{number}" for number in range(1, 41)]
# An answer that takes longer counts as none.
PATIENCE_SECONDS = 2
# Each seat holds one suit, so seat 0 wins every trick, and the moves are known in advance.
_RANKS, _SUITS = "AKQJT98765432", "SHCD"
_DEAL = {"hands": [{"cards": [rank + suit for rank in _RANKS]} for suit in _SUITS]}
_MOVES = [("bids", {"bid": 3})] * 4 + [("plays", {"card": rank + suit}) for rank in _RANKS for suit in _SUITS]


class Result(NamedTuple):
    kind: str
    sent_at: float
    seconds: float
    status: int
    code: str | None


class Line(asyncio.Protocol):
    """As little as an HTTP client can be, since it shares the machine with the server."""

    def connection_made(self, transport):
        self.transport, self.received, self.answer = transport, b"", None

    def data_received(self, data):
        self.received += data
        head, _, body = self.received.partition(b"\r\n\r\n")
        length = head.partition(b"Content-Length: ")[2].partition(b"\r\n")[0]
        if length and len(body) >= int(length) and self.received[len(head) :]:
            self.received = b""
            self.answer.set_result((int(head[9:12]), body))

    def connection_lost(self, _):
        if self.answer and not self.answer.done():
            self.answer.set_result((0, b"{}"))


class Clients:
    def __init__(self, port, games, kinds, addresses=("127.0.0.1",)):
        self.port, self.games, self.idle, self.results = port, deque(games), [], []
        self.kinds, self.addresses = itertools.cycle(kinds), itertools.cycle(addresses)

    async def connect(self):
        loop, source = asyncio.get_running_loop(), (next(self.addresses), 0)
        return (await loop.create_connection(Line, "127.0.0.1", self.port, local_addr=source))[1]

    def hang_up(self):
        while self.idle:
            self.idle.pop().transport.close()

    async def send(self, kind, method, path, token="", body=None, fresh=False):
        sent_at, loop = time.perf_counter(), asyncio.get_running_loop()
        line = self.idle.pop() if self.idle and not fresh else await self.connect()
        data = json.encode(body) if body is not None else b""
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        head += f"Authorization: Bearer {token}\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
        line.answer = loop.create_future()
        line.transport.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        status, answer = await line.answer
        self.idle += [line] if status else []
        code = json.decode(answer).get("code") if status >= 400 else None
        self.results.append(Result(kind, sent_at, time.perf_counter() - sent_at, status, code))
        return status

    async def one(self):
        if (kind := next(self.kinds)) == "view":
            self.games.rotate()
            game_id, tokens, _ = self.games[0]
            return await self.send(kind, "GET", f"/v1/games/{game_id}/view", tokens[0])
        if kind == "create" or not self.games:
            return await self.send(
                "create", "POST", "/v1/games", rigs.API_KEY, {"seats": [{"kind": "human"}] * 4}
            )
        game_id, tokens, made = self.games.popleft()
        if kind == "history":
            await self.send(kind, "GET", f"/v1/games/{game_id}/record", tokens[0])
        else:
            call, body = _MOVES[made]
            made += (
                await self.send(kind, "POST", f"/v1/games/{game_id}/{call}", tokens[made % 4], body) == 200
            )
        return self.games.append((game_id, tokens, made)) if made < len(_MOVES) else None

    async def capacity(self, seconds=3):
        async def loop():
            while time.perf_counter() < until:
                await self.one()

        until, self.results = time.perf_counter() + seconds, []
        await asyncio.gather(*(loop() for _ in range(40)))
        return sum(result.status < 300 for result in self.results) / seconds

    async def offer(self, tasks, rate, seconds):
        began, sent = time.perf_counter(), 0
        while (now := time.perf_counter() - began) < seconds:
            for _ in range(int(now * rate) - sent):
                tasks.create_task(self.one())
                sent += 1
            await asyncio.sleep(0.002)

    async def probe(self, seconds):
        """On a new connection each time, as Kubernetes does."""
        async with asyncio.TaskGroup() as tasks:
            for path in ["/healthz", "/readyz"] * 2 * seconds:
                tasks.create_task(self.send("probe", "GET", path, fresh=True))
                await asyncio.sleep(0.25)


async def overload():
    """Bursts at twice a replica's capacity: of views, beside 1.1.0; of moves; and of a mix of calls."""
    return {
        "views": await views_beside_the_release(),
        "moves": await _burst(["move"]),
        "mixed": await _burst(["create", "history", *["move"] * 18]),
    }


async def views_beside_the_release():
    """Both run at once on one core, so that a noisy machine slows them alike. Only Linux can arrange that.

    Each is offered twice the capacity of 1.1.0, from many addresses.
    """
    with ExitStack() as stack:
        sides = {}
        for name, commit in (("now", None), ("1.1.0", RELEASE_1_1)):
            settings = {"workers": 0, "commit": commit, "max_queue_ms": Settings().max_queue_ms}
            rig = stack.enter_context(rigs.spades(**settings))
            sides[name] = Clients(rig.processes[0].port, await _new_games(rig), ["view"], ADDRESSES)
            os.sched_setaffinity(rig.processes[0].family()[-1].pid, {max(os.sched_getaffinity(0))})
        rounds, offered = {name: [] for name in sides}, []
        for _ in range(ROUNDS):
            _, capacity = await asyncio.gather(*(clients.capacity(2) for clients in sides.values()))
            offered.append(2 * capacity)
            results = await asyncio.gather(*(_round(clients, 2 * capacity) for clients in sides.values()))
            for name, each in zip(sides, results, strict=True):
                rounds[name].append(each)
    served = {name: [_served_a_second(each) for each in rounds[name]] for name in sides}
    return {
        "offered_a_second": statistics.median(offered),
        "served_against_1.1.0": ratio(served["now"], served["1.1.0"]),
        "served_a_second": {name: statistics.median(served[name]) for name in sides},
        "share_unanswered": {name: _share_unanswered(rounds[name]) for name in sides},
    }


async def _round(clients, rate):
    clients.results = []
    async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        await clients.offer(tasks, rate, ROUND_SECONDS)
    clients.hang_up()
    await asyncio.sleep(0.5)  # for the replica to close its ends
    return clients.results


def _served_a_second(results):
    ended = min(each.sent_at for each in results) + ROUND_SECONDS
    return sum(each.status == 200 and each.sent_at + each.seconds < ended for each in results) / ROUND_SECONDS


def _share_unanswered(rounds):
    results = itertools.chain.from_iterable(rounds)
    return statistics.fmean(not each.status or each.seconds > PATIENCE_SECONDS for each in results)


async def _new_games(rig):
    body, games = {"seats": [{"kind": "human"}] * 4, "deals": [_DEAL]}, []
    async with Crowd(rig) as crowd:
        for _ in range(GAMES):
            made = json.decode(await crowd.call("POST", f"{rig.urls[0]}/v1/games", rigs.API_KEY, body))
            games.append((made["game"]["id"], [player["token"] for player in made["players"]], 0))
    return games


async def _burst(kinds):
    with rigs.spades(max_queue_ms=Settings().max_queue_ms) as rig:
        clients = Clients(rig.processes[0].port, await _new_games(rig), kinds)
        capacity = max([await clients.capacity() for _ in range(3)])
        clients.results, began = [], time.perf_counter()
        async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
            tasks.create_task(clients.probe(BURST_SECONDS))
            await clients.offer(tasks, 2 * capacity, BURST_SECONDS)
            await clients.offer(tasks, capacity / 3, AFTER_SECONDS)
        clients.hang_up()
    return _figures(clients.results, began + BURST_SECONDS, capacity)


def _figures(results, ended, capacity):
    probes = [each for each in results if each.kind == "probe"]
    burst = [each for each in results if each.kind != "probe" and each.sent_at < ended]
    after = [each for each in results if each.sent_at > ended + 2]
    served = [each for each in burst if 0 < each.status < 300 and each.sent_at + each.seconds < ended]
    return {
        "capacity": capacity,
        "served_share_of_capacity": len(served) / BURST_SECONDS / capacity,
        "share_over_2_s": sum(each.seconds > PATIENCE_SECONDS for each in burst) / len(burst),
        "slowest_s": max(each.seconds for each in burst),
        "answers": Counter(f"{each.kind} {each.code or each.status}" for each in burst + probes),
        "slowest_probe_s": max(each.seconds for each in probes),
        "refused_2_s_after": sum(not 0 < each.status < 300 for each in after),
        "median_ms_2_s_after": 1000 * statistics.median(each.seconds for each in after),
    }
