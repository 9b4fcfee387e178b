"""Measuring on a noisy machine: rivals take turns, and a ratio is the median of those of the rounds."""

import asyncio
import statistics
import time
from contextlib import asynccontextmanager
from typing import NamedTuple


class Cost(NamedTuple):
    server_ms: float
    redis_ms: float
    moves_per_second: float

    @property
    def ms(self):
        return self.server_ms + self.redis_ms


async def cost_of(crowd, work):
    """The CPU for each move that the crowd makes while `work` is awaited."""
    before, moves, started = crowd.rig.cpu_seconds(), crowd.moves, time.perf_counter()
    await work
    moves, seconds = crowd.moves - moves, time.perf_counter() - started
    server, redis = (
        1000 * (now - then) / moves for now, then in zip(crowd.rig.cpu_seconds(), before, strict=True)
    )
    return Cost(server, redis, moves / seconds)


@asynccontextmanager
async def running(play, count):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play()) for _ in range(count)]
        yield
        for task in tasks:
            task.cancel()


async def cost_under(crowd, play, count, seconds, warm_up=1):
    """With `count` of `play` running at once, after some seconds to warm up."""
    async with running(play, count):
        await asyncio.sleep(warm_up)
        return await cost_of(crowd, asyncio.sleep(seconds))


def median_cost(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def ratio(ours, theirs):
    ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
    return {"ratio": statistics.median(ratios), "lowest": min(ratios), "highest": max(ratios)}
