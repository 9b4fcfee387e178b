"""The benchmarks. Each gives its figures as a dict."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from functools import partial

from bench.moves import neighbours, rigs, wire
from bench.moves.allowance import allowance
from bench.moves.greed import greed
from bench.moves.meter import cost_of, cost_under, median_cost, ratio, running
from bench.moves.overload import overload
from bench.moves.players import Crowd
from bench.moves.pools import pools
from bench.moves.starts import starts
from bench.moves.tracing import tracing
from tests.support.processes import eventually

TABLES = 40
ROUNDS = 11
SECONDS = 3
# As long as boardgame.io's own load gives it, so that neither side is charged for its first connections.
PEERS_WARM_UP = 4


async def answer():
    """CPU for a move, request and answer, against the Flask floor; and with the seats on two replicas."""
    ours, spread, theirs = [], [], []
    with rigs.spades() as one, rigs.spades(replicas=2) as two, rigs.flask_floor() as floor:
        async with Crowd(one) as players, Crowd(two) as scattered, Crowd(floor) as posters:
            for _ in range(ROUNDS):
                ours.append(await cost_under(players, players.keep_playing, TABLES, SECONDS))
                theirs.append(await cost_under(posters, posters.keep_posting, TABLES, SECONDS))
                spread.append(await cost_under(scattered, scattered.keep_playing, TABLES, SECONDS))
    return _compared([cost.ms for cost in theirs], one_replica=ours, two_replicas=spread, flask_floor=theirs)


async def streams():
    """CPU for a move with four streams a table, against boardgame.io; and with the seats on two replicas."""
    ours, spread, theirs, least = [], [], [], []
    with (
        rigs.spades() as one,
        rigs.spades(replicas=2) as two,
        rigs.boardgame_io() as load,
        rigs.flask_floor() as floor,
    ):
        async with Crowd(one) as players, Crowd(two) as scattered, Crowd(floor) as posters:
            for _ in range(ROUNDS):
                ours.append(await cost_under(players, players.keep_streaming, TABLES, SECONDS, PEERS_WARM_UP))
                theirs.append(load(TABLES, SECONDS))
                least.append(await cost_under(posters, posters.keep_posting, TABLES, SECONDS))
                spread.append(
                    await cost_under(scattered, scattered.keep_streaming, TABLES, SECONDS, PEERS_WARM_UP)
                )
    return _compared(theirs, one_replica=ours, two_replicas=spread, flask_floor=least) | {
        "boardgame_io": {"server_ms": statistics.median(theirs), "redis_ms": 0}
    }


async def sockets():
    """CPU for a move with four sockets a table, against boardgame.io: whole, brief, and on two replicas."""
    ours, briefly, spread, theirs = [], [], [], []
    with rigs.spades() as one, rigs.spades(replicas=2) as two, rigs.boardgame_io() as load:
        async with Crowd(one) as players, Crowd(one, is_brief=True) as brief, Crowd(two) as scattered:
            for _ in range(ROUNDS):
                ours.append(
                    await cost_under(players, players.keep_on_sockets, TABLES, SECONDS, PEERS_WARM_UP)
                )
                theirs.append(load(TABLES, SECONDS))
                briefly.append(await cost_under(brief, brief.keep_on_sockets, TABLES, SECONDS, PEERS_WARM_UP))
                spread.append(
                    await cost_under(scattered, scattered.keep_on_sockets, TABLES, SECONDS, PEERS_WARM_UP)
                )
    return _compared(theirs, one_replica=ours, brief=briefly, two_replicas=spread) | {
        "boardgame_io": {"server_ms": statistics.median(theirs), "redis_ms": 0}
    }


def _compared(theirs, **rivals):
    return {
        name: median_cost(costs)._asdict() | ratio([cost.ms for cost in costs], theirs)
        for name, costs in rivals.items()
    }


async def latency():
    """From sending a move to its arrival on the other three streams: idle, and at half of peak load."""
    idle, loaded, shares = [], [], []
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            for _ in range(ROUNDS):
                peak = (await cost_under(crowd, crowd.keep_streaming, TABLES, 2)).moves_per_second
                idle.append((await _arrivals(crowd, 1, think_seconds=0.02))[0])
                arrivals, rate = await _arrivals(crowd, 5 * TABLES, think_seconds=5 * TABLES / (peak / 2))
                loaded.append(arrivals)
                shares.append(rate / peak)
    medians = [1000 * statistics.median(each) for each in idle]
    tails = [1000 * statistics.quantiles(each, n=100)[98] for each in loaded]
    return ratio(tails, medians) | {
        "idle_median_ms": statistics.median(medians),
        "loaded_median_ms": statistics.median(1000 * statistics.median(each) for each in loaded),
        "loaded_p99_ms": statistics.median(tails),
        "share_of_peak": statistics.median(shares),
    }


async def _arrivals(crowd, tables, think_seconds):
    async with running(partial(crowd.keep_streaming, think_seconds), tables):
        await asyncio.sleep(3)
        crowd.arrivals.clear()
        cost = await cost_of(crowd, asyncio.sleep(SECONDS))
        return list(crowd.arrivals), cost.moves_per_second


async def idle_streams():
    """Memory for each of 10,000 idle streams on a replica, and how much slower its moves are."""
    count, busy, quiet = 10_000, [], []
    with rigs.spades() as rig, rigs.spades() as empty:
        async with Crowd(rig) as crowd, Crowd(empty) as control, AsyncExitStack() as stack:
            before = rig.resident_bytes()
            for _ in range(count // 4):
                table = await crowd.new_table()
                for seat in range(4):
                    stream = await stack.enter_async_context(table.stream(seat))
                    assert (await stream.content.readline()).startswith(b"id:")
            # The streams were opened in a burst, so a round lasts one heartbeat to take in all of theirs.
            for _ in range(3):
                busy.append(await cost_under(crowd, crowd.keep_playing, 1, 15))
                quiet.append(await cost_under(control, control.keep_playing, 1, 5))
            each = (rig.resident_bytes() - before) / count
    return {"kb_each": each / 1000} | ratio(
        *([1 / cost.moves_per_second for cost in costs] for costs in (busy, quiet))
    )


async def idle_sockets():
    """Memory for each of 10,000 idle sockets on a replica, once they have all been pinged."""
    count = 10_000

    with rigs.spades() as rig:
        async with Crowd(rig) as crowd, asyncio.TaskGroup() as tasks:
            before, listeners = rig.resident_bytes(), []
            for _ in range(count // 4):
                table = await crowd.new_table()
                listeners += await table.idle_on_sockets(tasks)
            began, cpu = time.monotonic(), sum(rig.cpu_seconds())
            await asyncio.sleep(40)
            share = (sum(rig.cpu_seconds()) - cpu) / (time.monotonic() - began)
            each = (rig.resident_bytes() - before) / count
            for listener in listeners:
                listener.cancel()
    return {"kb_each": each / 1000, "share_of_a_core": share}


async def storage():
    """Redis memory for a finished game of 10 hands, with its index entries: with its receipts, and after."""
    count = 2 * TABLES
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            client = rig.redis.client

            async def play():
                table = await crowd.new_table(preset="custom", target_score=2000, max_hands=10)
                while await table.play_hand():
                    pass

            await asyncio.gather(*(play() for _ in range(count)))
            eventually(lambda: not client.keys("*:due:packing"))
            receipts = {key for key in client.scan_iter("*", 10_000) if 0 < client.ttl(key) <= 86_400}
            lasting = set(client.scan_iter("*", 10_000)) - receipts
            kept, lapsing = (
                sum(client.memory_usage(key, samples=0) for key in keys) for keys in (lasting, receipts)
            )
    return {"first_day_kb": (kept + lapsing) / count / 1000, "later_kb": kept / count / 1000}


async def long_game():
    """CPU for a move from hand 50 on, against hand 1."""
    late, early = [], []
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:

            async def play_a_hand(tables):
                # Bidding 13 keeps every score falling, so that no game ends.
                return await cost_of(crowd, asyncio.gather(*(table.play_hand(bid=13) for table in tables)))

            old = [await crowd.new_table() for _ in range(TABLES)]
            for _ in range(49):
                await play_a_hand(old)
            for _ in range(ROUNDS):
                early.append((await play_a_hand([await crowd.new_table() for _ in range(TABLES)])).ms)
                late.append((await play_a_hand(old)).ms)
    return ratio(late, early)


async def many_games():
    """CPU for a move with 100,000 games stored, against 1,000."""
    many, few = [], []
    with rigs.spades() as big, rigs.spades() as small:
        async with Crowd(big) as crowded, Crowd(small) as roomy:
            for crowd, count in ((crowded, 100_000), (roomy, 1000)):
                for _ in range(count // TABLES):
                    await asyncio.gather(*(crowd.new_table() for _ in range(TABLES)))
            for _ in range(ROUNDS):
                many.append((await cost_under(crowded, crowded.keep_playing, TABLES, SECONDS)).ms)
                few.append((await cost_under(roomy, roomy.keep_playing, TABLES, SECONDS)).ms)
    return ratio(many, few)


async def soak():
    """The API process's memory over a million moves, some of them with streams."""
    megabytes, deadline = {}, time.monotonic() + 3600
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:

            async def short_games():
                while True:
                    await (await crowd.new_table(max_hands=1)).play_hand()

            async with running(short_games, TABLES), running(crowd.keep_streaming, 4):
                for moves in range(100_000, 1_000_001, 100_000):
                    while crowd.moves < moves:
                        assert time.monotonic() < deadline
                        await asyncio.sleep(0.2)
                    megabytes[moves] = rig.resident_bytes() / 1e6
    return {"megabytes": megabytes}


NEIGHBOURS = (neighbours.records, neighbours.flood, neighbours.experts, neighbours.webhooks, neighbours.idle)
MEASURES = {
    each.__name__: each
    for each in (
        answer,
        streams,
        sockets,
        wire.data,
        wire.compression,
        wire.compressed_sockets,
        wire.bots,
        tracing,
        latency,
        idle_streams,
        idle_sockets,
        storage,
        long_game,
        many_games,
        pools,
        starts,
        overload,
        greed,
        allowance,
        *NEIGHBOURS,
        soak,
    )
}
