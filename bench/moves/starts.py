"""A round of a large event: many tables with one `starts_at`, and one worker."""

import asyncio
import statistics
import time
from datetime import UTC, datetime

from bench.moves import rigs
from bench.moves.greed import Caller
from bench.moves.meter import ratio
from bench.moves.players import Crowd
from tests.faults.nuisances import HUMAN, NORMAL
from tests.support.client import CALLS, simple_move

TABLES, ROUNDS = 1000, 3
SECONDS_TO_CREATE = 10


async def starts():
    """How late the last of 1,000 tables is dealt, and another caller's wait for bots meanwhile."""
    with rigs.spades(allow_anonymous="on", creates_per_minute=10**6) as rig:
        async with Crowd(rig) as crowd:
            director, player = Caller(crowd, rigs.API_KEY), Caller(crowd, "")
            quiet, busy, last_deals = [], [], []
            for number in range(ROUNDS):
                starts_at = time.time() + SECONDS_TO_CREATE
                moment = datetime.fromtimestamp(starts_at, UTC).isoformat()
                for _ in range(TABLES):
                    await director.create(
                        seats=[HUMAN] * 4, seed="5eed" * 16, starts_at=moment, group=str(number)
                    )
                assert time.time() < starts_at - 2, "the machine is too slow to create them in time"
                replies = await _replies_until(player, starts_at + 8)
                last_deal = max(
                    await _deal_times(director, f"{rig.urls[0]}/v1/games?group={number}&limit=200")
                )
                quiet.append(statistics.fmean(ms for at, ms in replies if at < starts_at - 0.5))
                busy.append(statistics.fmean(ms for at, ms in replies if starts_at <= at <= last_deal))
                last_deals.append(last_deal - starts_at)
    waits = {"alone_ms": statistics.median(quiet), "beside_ms": statistics.median(busy)}
    return {"last_deal_seconds": max(last_deals), "bots_reply": ratio(busy, quiet) | waits}


async def _replies_until(player, end):
    """When each move was sent, and the milliseconds until three bots had replied."""
    replies = []
    while time.time() < end:
        game, (token,) = await player.create(seats=[HUMAN, *[NORMAL] * 3])
        view = await player.call("GET", f"{game}/view", token)
        while "turn" in view and time.time() < end:
            await asyncio.sleep(0.02)
            sent = time.time()
            await player.call("POST", game + CALLS[view["action"]], token, simple_move(view))
            view = await player.call("GET", f"{game}/view?wait=30", token)
            replies.append((sent, 1000 * (time.time() - sent)))
    return replies


async def _deal_times(director, url):
    page = await director.call("GET", url, rigs.API_KEY)
    tables = page["games"]
    while "next_cursor" in page:
        page = await director.call("GET", f"{url}&cursor={page['next_cursor']}", rigs.API_KEY)
        tables += page["games"]
    assert [table["status"] for table in tables] == ["bidding"] * TABLES
    return [datetime.fromisoformat(table["updated_at"]).timestamp() for table in tables]
