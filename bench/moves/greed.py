"""What the greediest address costs another caller at the worker, with the default limits' hour of games."""

import asyncio
import statistics
import time
from datetime import datetime

from msgspec import json

from bench.moves import rigs
from bench.moves.meter import ratio, running
from bench.moves.players import Crowd
from spades.rules.options import Rules
from spades.rules.shuffle import shuffled_deal
from tests.faults.nuisances import ENDLESS, EXPERT, HUMAN, NORMAL
from tests.support.client import CALLS, simple_move

# An hour's allowance. The limit on creating is lifted, so that the benchmark need not wait that hour.
GAMES = 3600
ROUNDS = 3
KEEP_LOBBY_SECONDS = 2
# By the share of the games that they make up: searches and quick moves, in all three queues, and clocks.
TABLES = [
    {"seats": [EXPERT] * 4},
    {"seats": [HUMAN, EXPERT, EXPERT, EXPERT]},
    {"seats": [NORMAL] * 4, "bot_delay_ms": 1},
    {"seats": [HUMAN] * 4, "turn_seconds": 1, "grace_seconds": 0},
]


async def greed():
    """Another caller's waits beside an address with 3,600 games, and its hints and reviews, against alone."""
    settings = {"allow_anonymous": "on", "creates_per_minute": 10**6, "requests_per_minute": 10**6}
    settings |= {"reviews_per_minute": 10**6, "keep_lobby_seconds": KEEP_LOBBY_SECONDS}
    with rigs.spades(**settings) as rig:
        async with Crowd(rig) as crowd:
            honest, greedy = Caller(crowd, rigs.API_KEY), Caller(crowd, "")
            await honest.waits("warm-up")
            quiet = [await honest.waits(seed) for seed in range(ROUNDS)]
            await greedy.take_all()
            async with running(greedy.keep_asking_for_hints, 1):
                busy = [await honest.waits(seed) for seed in range(ROUNDS)]
                late = {"time_out_late_ms": await honest.time_outs(), "expiry_late_ms": await honest.expiry()}
            before, began = sum(rig.processes[-1].family()[0].cpu_times()[:2]), time.monotonic()
            await asyncio.sleep(5)
            cores = (sum(rig.processes[-1].family()[0].cpu_times()[:2]) - before) / (time.monotonic() - began)
            assert await greedy.has_reviews_left()
    figures = {}
    for name in quiet[0]:
        alone, beside = ([each[name] for each in rounds] for rounds in (quiet, busy))
        figures[name] = ratio(beside, alone) | {
            "alone_ms": statistics.median(alone),
            "beside_ms": statistics.median(beside),
        }
    return figures | late | {"cores_for_a_lone_caller": cores}


class Caller:
    def __init__(self, crowd, key):
        self._crowd, self._key, self._games = crowd, key, f"{crowd.rig.urls[0]}/v1/games"

    async def call(self, method, url, token, body=None):
        return json.decode(await self._crowd.call(method, url, token, body))

    async def create(self, **options):
        made = await self.call("POST", self._games, self._key, options or {"rules": {}})
        return f"{self._games}/{made['game']['id']}", [player["token"] for player in made["players"]]

    async def take_all(self):
        self._reviewed = [await self._play_alone() for _ in range(40)]
        self._hinted = [await self.create(seats=[HUMAN] * 4) for _ in range(400)]
        for number in range(GAMES - 440):
            game, tokens = await self.create(**TABLES[number % len(TABLES)], **ENDLESS)
            if len(tokens) == 1:
                await self.call("PUT", f"{game}/autopilot", tokens[0], {"enabled": True})
        for game, tokens in self._reviewed:
            for token in tokens:
                await self.call("POST", f"{game}/hands/1/review", token)

    async def has_reviews_left(self):
        game, tokens = self._reviewed[-1]
        return (await self.call("GET", f"{game}/hands/1/review", tokens[-1]))["status"] == "pending"

    async def keep_asking_for_hints(self):
        """At the default limit's 240 a minute, each on a new position."""
        async with asyncio.TaskGroup() as tasks:
            for game, tokens in self._hinted:
                tasks.create_task(self.call("GET", f"{game}/hint?level=expert", tokens[0]))
                await asyncio.sleep(0.25)

    async def waits(self, seed):
        """The mean of each kind, in ms, over the same deals whoever else is there."""
        times = {"normal_reply": [], "expert_reply": [], "hint": [], "review": []}

        async def timed(kind, *calls):
            await asyncio.sleep(0.02)
            began = time.perf_counter()
            answers = [await self.call(*call) for call in calls]
            times[kind].append(1000 * (time.perf_counter() - began))
            return answers[-1]

        for number, bot in enumerate([NORMAL, NORMAL, NORMAL, EXPERT]):
            deal = shuffled_deal(Rules(), f"greed {seed}", [""] * 4, number)
            deals = [{"hands": [{"cards": cards} for cards in deal]}]
            game, (token,) = await self.create(seats=[HUMAN, *[bot] * 3], rules={"max_hands": 1}, deals=deals)
            view = await self.call("GET", f"{game}/view", token)
            while "turn" in view:
                if bot is EXPERT:
                    assert (await timed("hint", ("GET", f"{game}/hint?level=expert", token)))[
                        "level"
                    ] == "expert"
                move = ("POST", game + CALLS[view["action"]], token, simple_move(view))
                kind = "expert_reply" if bot is EXPERT else "normal_reply"
                view = await timed(kind, move, ("GET", f"{game}/view?wait=30", token))
            if bot is EXPERT:
                review = f"{game}/hands/1/review"
                assert (await timed("review", ("POST", review, token), ("GET", f"{review}?wait=30", token)))[
                    "status"
                ] == "ready"
        return {kind: statistics.fmean(each) for kind, each in times.items()}

    async def time_outs(self):
        """The latest of eight."""
        game, tokens = await self.create(seats=[HUMAN] * 4, turn_seconds=1)
        view, late = await self.call("GET", f"{game}/view", tokens[0]), []
        while "turn_deadline" in view:
            after = await self.call("GET", f"{game}/view?wait=30&after={view['version']}", tokens[0])
            if not view["seats"][view["turn"]]["autopilot"]:
                late.append(_ms(after["updated_at"]) - _ms(view["turn_deadline"]))
            view = after
        return max(late)

    async def expiry(self):
        game, (token,) = await self.create(seats=[HUMAN, *[{"kind": "open"}] * 3])
        expires_at = _ms((await self.call("GET", game, token))["expires_at"])
        key = self._crowd.rig.redis.client.keys(f"*:game:{game[-20:]}")[0]
        while self._crowd.rig.redis.client.exists(key):
            assert 1000 * time.time() < expires_at + 120_000
            await asyncio.sleep(0.02)
        return 1000 * time.time() - expires_at

    async def _play_alone(self):
        game, tokens = await self.create(seats=[HUMAN] * 4, rules={"max_hands": 1})
        turn = 0
        while turn is not None:
            view = await self.call("GET", f"{game}/view", tokens[turn])
            turn = (
                await self.call("POST", game + CALLS[view["action"]], tokens[turn], simple_move(view))
            ).get("turn")
        return game, tokens


def _ms(moment):
    return 1000 * datetime.fromisoformat(moment).timestamp()
