"""Twice the load that a replica can take, from clients that never wait for an answer before sending."""

import asyncio
import itertools
import statistics
import time
import uuid
from collections import Counter, deque
from typing import NamedTuple

from msgspec import json

from bench.moves import rigs
from bench.moves.players import Crowd
from spades.server.settings import Settings

GAMES = 3000
BURST_SECONDS, AFTER_SECONDS = 9, 4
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
    def __init__(self, port, games, others_share):
        self.port, self.games, self.idle, self.results = port, deque(games), [], []
        self.kinds = itertools.cycle(
            ["create", "history"] * others_share + ["move"] * (20 - 2 * others_share)
        )

    async def send(self, kind, method, path, token="", body=None, fresh=False):
        sent_at, loop = time.perf_counter(), asyncio.get_running_loop()
        line = (
            self.idle.pop()
            if self.idle and not fresh
            else (await loop.create_connection(Line, "127.0.0.1", self.port))[1]
        )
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
        if (kind := next(self.kinds)) == "create" or not self.games:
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
    """A burst at twice a replica's capacity: of moves alone, and with a tenth of creates and records."""
    return {name: await _burst(share) for name, share in (("moves", 0), ("mixed", 1))}


async def _burst(others_share):
    with rigs.spades(max_queue_ms=Settings().max_queue_ms) as rig:
        async with Crowd(rig) as crowd:
            body, games = {"seats": [{"kind": "human"}] * 4, "deals": [_DEAL]}, []
            for _ in range(GAMES):
                made = json.decode(await crowd.call("POST", f"{rig.urls[0]}/v1/games", rigs.API_KEY, body))
                games.append((made["game"]["id"], [player["token"] for player in made["players"]], 0))
        clients = Clients(rig.processes[0].port, games, others_share)
        capacity = max([await clients.capacity() for _ in range(3)])
        clients.results, began = [], time.perf_counter()
        async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
            tasks.create_task(clients.probe(BURST_SECONDS))
            await clients.offer(tasks, 2 * capacity, BURST_SECONDS)
            await clients.offer(tasks, capacity / 3, AFTER_SECONDS)
        for line in clients.idle:
            line.transport.close()
    return _figures(clients.results, began + BURST_SECONDS, capacity)


def _figures(results, ended, capacity):
    probes = [each for each in results if each.kind == "probe"]
    burst = [each for each in results if each.kind != "probe" and each.sent_at < ended]
    after = [each for each in results if each.sent_at > ended + 2]
    served = [each for each in burst if 0 < each.status < 300 and each.sent_at + each.seconds < ended]
    return {
        "capacity": capacity,
        "served_share_of_capacity": len(served) / BURST_SECONDS / capacity,
        "share_over_2_s": sum(each.seconds > 2 for each in burst) / len(burst),
        "slowest_s": max(each.seconds for each in burst),
        "answers": Counter(f"{each.kind} {each.code or each.status}" for each in burst + probes),
        "slowest_probe_s": max(each.seconds for each in probes),
        "refused_2_s_after": sum(not 0 < each.status < 300 for each in after),
        "median_ms_2_s_after": 1000 * statistics.median(each.seconds for each in after),
    }
