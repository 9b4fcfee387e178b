"""Clients that play real games over HTTP, with a seat token and an idempotency key on every move."""

import asyncio
import random
import time
import uuid
from contextlib import AsyncExitStack

import aiohttp
from msgspec import json

from bench.moves.rigs import API_KEY


class Crowd:
    """All the clients of one rig. `moves` counts what they have played."""

    def __init__(self, rig, is_compressed=False, is_brief=False):
        self.rig, self.moves, self.is_compressed, self.is_brief = rig, 0, is_compressed, is_brief
        # From sending a move to its arrival on each of the other three streams, in seconds.
        self.arrivals = []

    async def __aenter__(self):
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=60)
        self.http = aiohttp.ClientSession(
            connector=connector,
            timeout=aiohttp.ClientTimeout(sock_read=120),
            headers={"Accept-Encoding": "gzip" if self.is_compressed else "identity"},
        )
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def call(self, method, url, token, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if body is not None:
            headers |= {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        async with self.http.request(method, url, data=body and json.encode(body), headers=headers) as answer:
            raw = await answer.read()
            assert answer.ok, raw
            return raw

    async def new_table(self, people=4, **rules):
        seats = [
            {"kind": "human", "name": f"Player {n}", "external_id": uuid.uuid4().hex} for n in range(people)
        ]
        body = {"seats": seats + [{"kind": "bot"}] * (4 - people), "rules": rules}
        return Table(
            self, json.decode(await self.call("POST", f"{self.rig.urls[0]}/v1/games", API_KEY, body))
        )

    async def keep_playing(self):
        while True:
            table = await self.new_table()
            while await table.play_hand():
                pass

    async def keep_streaming(self, think_seconds=0):
        while True:
            await (await self.new_table()).play_on_streams(think_seconds)

    async def keep_on_sockets(self, people=4):
        while True:
            table = await self.new_table(people)
            async with asyncio.TaskGroup() as tasks:
                for seat in range(people):
                    tasks.create_task(table.play_on_socket(seat))

    async def keep_posting(self):
        """The same request to the Flask floor, which reads none of it but the body."""
        while True:
            await self.call("POST", f"{self.rig.urls[0]}/move", "x" * 75, {"card": "AS"})
            self.moves += 1


class Table:
    def __init__(self, crowd, created):
        self.crowd, self.id = crowd, created["game"]["id"]
        self.tokens = [player["token"] for player in created["players"]]

    def url(self, seat, tail):
        """With several replicas, the seats are spread over them."""
        urls = self.crowd.rig.urls
        return f"{urls[seat % len(urls)]}/v1/games/{self.id}/{tail}"

    async def move(self, seat, tail, body):
        raw = await self.crowd.call("POST", self.url(seat, tail), self.tokens[seat], body)
        self.crowd.moves += 1
        return raw

    async def play_hand(self, bid=3):
        """One hand by request and answer, reading each view once. Gives whether the game goes on."""
        views = [await self.crowd.call("GET", self.url(n, "view"), self.tokens[n]) for n in range(4)]
        hands = [json.decode(view)["hand"] for view in views]
        for seat in range(4):
            view = json.decode(await self.move(seat, "bids", {"bid": bid}))
        for _ in range(52):
            hand, trick = hands[view["turn"]], view["trick"]
            # Spades come first in a hand, so its last card is always a legal lead.
            card = next((card for card in hand if trick and card[1] == trick[0]["card"][1]), hand[-1])
            hand.remove(card)
            view = json.decode(await self.move(view["turn"], "plays", {"card": card}))
        return view["status"] != "finished"

    def stream(self, seat):
        return self.crowd.http.get(
            self.url(seat, "stream"), headers={"Authorization": f"Bearer {self.tokens[seat]}"}
        )

    async def socket(self, seat):
        socket = await self.crowd.http.ws_connect(
            self.url(seat, "socket?updates=brief" if self.crowd.is_brief else "socket"),
            compress=15 * self.crowd.is_compressed,
        )
        await socket.send_json({"type": "hello", "token": self.tokens[seat]})
        return socket

    async def idle_on_sockets(self, tasks):
        """Gives a task for each seat, which keeps its socket open."""

        async def listen(socket):
            async for _ in socket:  # reading is what answers the pings
                pass
            raise AssertionError(f"the socket closed with {socket.close_code}")

        sockets = [await self.socket(seat) for seat in range(4)]
        for socket in sockets:
            assert (await socket.receive_json())["type"] == "update"
        return [tasks.create_task(listen(socket)) for socket in sockets]

    async def play_on_socket(self, seat):
        """As boardgame.io's players do, but with an idempotency key on every move."""
        async with await self.socket(seat) as socket:
            async for frame in socket:
                message = json.decode(frame.data)
                assert message["type"] != "problem", message
                self.crowd.moves += message["type"] == "done"
                if len(self.tokens) == 1:
                    self.crowd.moves += sum(event.get("by") == "bot" for event in message.get("events", ()))
                if "result" in (view := message.get("view", message)):
                    return
                if view.get("turn") == seat:
                    move = {"bid": 2} if view["action"] == "bid" else {"card": view["legal_cards"][0]}
                    await socket.send_str(
                        json.encode({"type": view["action"], "id": str(uuid.uuid4()), **move}).decode()
                    )
        raise AssertionError(f"the socket closed with {socket.close_code}")

    async def play_on_streams(self, think_seconds):
        """Each player moves when their own stream shows their turn."""
        self.sent = {}
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
            for seat, stream in enumerate(
                [await stack.enter_async_context(self.stream(n)) for n in range(4)]
            ):
                tasks.create_task(self._follow(seat, stream, think_seconds, tasks))

    async def _follow(self, seat, stream, think_seconds, tasks):
        assert stream.ok, await stream.read()
        async for line in stream.content:
            if line.startswith(b"data:"):
                update = json.decode(line[5:])
                for event in update["events"]:
                    mover, at = self.sent.get(event["version"], (seat, 0))
                    if mover != seat:
                        self.crowd.arrivals.append(time.perf_counter() - at)
                if update["view"].get("turn") == seat:
                    tasks.create_task(self._act(update["view"], think_seconds))

    async def _act(self, view, think_seconds):
        if think_seconds:
            await asyncio.sleep(random.expovariate(1 / think_seconds))
        self.sent[view["version"] + 1] = view["seat"], time.perf_counter()
        move = ("bids", {"bid": 2}) if view["legal_bids"] else ("plays", {"card": view["legal_cards"][0]})
        await self.move(view["seat"], *move)
