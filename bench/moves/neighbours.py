"""What a careless neighbour costs the others, and what an idle worker costs."""

import asyncio
import socket
import statistics
import time

from aiohttp import web
from msgspec import json

from bench.moves import rigs
from bench.moves.meter import ratio, running
from bench.moves.players import Crowd
from tests.support.processes import free_port
from tests.support.receiver import SECRET

ROUNDS = 5


async def _median_ms(action, count):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        await action()
        times.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(0.01)
    return statistics.median(times)


def _compared(busy, idle):
    return ratio(busy, idle) | {"idle_ms": statistics.median(idle), "busy_ms": statistics.median(busy)}


async def records():
    """The time of a move beside eight loops on the record of 100 hands, against alone."""
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            long = await crowd.new_table()
            while await long.play_hand(bid=13):
                pass

            async def download():
                while True:
                    await crowd.call("GET", long.url(0, "record"), long.tokens[0])

            return await _bids_beside(crowd, download, 8)


async def flood():
    """The time of a move beside a socket that sends refused moves without a pause, against alone."""
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:

            async def send():
                async with await (await crowd.new_table()).socket(1) as socket:
                    while True:
                        # No more, or the server would still be at them in the round without a flood.
                        for _ in range(500):
                            await socket.send_json({"type": "bid", "id": "again", "bid": 3})
                        for _ in range(500):
                            await socket.receive_str()

            return await _bids_beside(crowd, send, 1)


async def _bids_beside(crowd, nuisance, count):
    async def bids_ms():
        tables = [await crowd.new_table() for _ in range(40)]
        return await _median_ms(lambda: tables.pop().move(0, "bids", {"bid": 3}), 40)

    idle, busy = [], []
    for _ in range(ROUNDS):
        idle.append(await bids_ms())
        async with running(nuisance, count):
            busy.append(await bids_ms())
    return _compared(busy, idle)


async def experts():
    """The time for a hand on autopilot beside sixty games of four experts, against alone."""
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            games = f"{rig.urls[0]}/v1/games"

            async def a_hand():
                made = json.decode(await crowd.call("POST", games, rigs.API_KEY, {"rules": {"max_hands": 1}}))
                game, token = f"{games}/{made['game']['id']}", made["players"][0]["token"]
                view = json.decode(await crowd.call("PUT", f"{game}/autopilot", token, {"enabled": True}))
                while view["status"] != "finished":
                    view = json.decode(
                        await crowd.call("GET", f"{game}/view?wait=30&after={view['version']}", token)
                    )

            idle = await _median_ms(a_hand, ROUNDS)
            for _ in range(60):
                await crowd.call(
                    "POST", games, rigs.API_KEY, {"seats": [{"kind": "bot", "level": "expert"}] * 4}
                )
            return _compared([await _median_ms(a_hand, ROUNDS)], [idle])


async def webhooks():
    """The time to a healthy tenant's webhook with 3,000 waiting for another's dead receiver, against none."""
    return {
        "refusing": await _beside_a_backlog(listens=False),
        "silent": await _beside_a_backlog(listens=True),
    }


async def _beside_a_backlog(listens):
    arrived, port = asyncio.Queue(), free_port()

    async def receive(_):
        arrived.put_nowait(None)
        return web.Response()

    await (runner := web.ServerRunner(web.Server(receive))).setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listens:
            dead.listen()
        urls = f"bench:http://127.0.0.1:{port}/,dead:http://127.0.0.1:{dead.getsockname()[1]}/"
        keys = f"bench:{rigs.API_KEY},dead:{rigs.API_KEY[::-1]}"
        with rigs.spades(api_keys=keys, webhook_url=urls, webhook_secret=SECRET) as rig:
            async with Crowd(rig) as crowd:

                async def webhook():
                    await crowd.new_table()
                    await arrived.get()

                idle = [await _median_ms(webhook, 40) for _ in range(ROUNDS)]
                for _ in range(3000):
                    await crowd.call("POST", f"{rig.urls[0]}/v1/games", rigs.API_KEY[::-1], {})
                busy = [await _median_ms(webhook, 40) for _ in range(ROUNDS)]
    await runner.cleanup()
    return _compared(busy, idle)


async def idle():
    """Commands a second that Redis runs, those inside scripts too, for an idle worker and an idle API."""

    async def rate():
        before = rig.redis.client.info()["total_commands_processed"]
        await asyncio.sleep(30)
        return (rig.redis.client.info()["total_commands_processed"] - before - 1) / 30

    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            for _ in range(200):
                await crowd.new_table()
        both = await rate()
        rig.processes[0].kill()
        worker = await rate()
    return {"worker": worker, "api": both - worker}
