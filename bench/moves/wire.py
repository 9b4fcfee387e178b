"""What a player's connection carries, and what compressing it costs."""

import asyncio
import base64
import os
import random
import statistics
import uuid
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec import json

from bench.moves import rigs
from bench.moves.meter import cost_under, ratio
from bench.moves.players import Crowd, Table
from spades.api.compression import IDLE_SECONDS

ROUNDS, TABLES, SECONDS = 11, 40, 3
TEN_HANDS = {"preset": "custom", "target_score": 2000, "max_hands": 10}


async def data():
    """KB that one player receives in ten hands, headers and framing included, compressed and not."""
    figures = {}
    with rigs.spades() as rig:
        for is_compressed in (True, False):
            async with Crowd(rig, is_compressed) as crowd, Crowd(rig, is_compressed, is_brief=True) as brief:
                stream, *answers = await _kilobytes(crowd, partial(Table.play_on_streams, think_seconds=0))
                figures["compressed" if is_compressed else "plain"] = {
                    "brief_socket": sum(await _kilobytes(brief, _on_sockets)),
                    "brief_socket_with_clock": sum(await _kilobytes(brief, _on_sockets, turn_seconds=30)),
                    "socket": sum(await _kilobytes(crowd, _on_sockets)),
                    "socket_longest": sum(await _kilobytes(crowd, _on_sockets, longest=True)),
                    "stream": stream,
                    "stream_and_answers": stream + sum(answers),
                }
    return figures


async def _on_sockets(table):
    await asyncio.gather(*map(table.play_on_socket, range(4)))


async def _kilobytes(crowd, play, longest=False, **options):
    """For each of seat 0's connections, in the order opened."""

    def text(length):
        return "".join(chr(random.randrange(0x4E00, 0x9FA0)) for _ in range(length))

    seats = [
        {"kind": "human", "name": text(40) if longest else f"Player {n}", "external_id": uuid.uuid4().hex}
        for n in range(4)
    ]
    more = {"metadata": {"": base64.b64encode(os.urandom(1530)).decode()}} if longest else {}
    body = {"seats": seats, "rules": TEN_HANDS, **more, **options}
    table = Table(
        crowd, json.decode(await crowd.call("POST", f"{crowd.rig.urls[0]}/v1/games", rigs.API_KEY, body))
    )
    async with _metered(crowd.rig.processes[0].port) as (url, received):
        direct = table.url
        table.url = lambda seat, tail: direct(seat, tail).replace(
            crowd.rig.urls[0], url if seat == 0 else crowd.rig.urls[0]
        )
        await play(table)
        await asyncio.sleep(0.2)
        return [count / 1000 for count in received]


@asynccontextmanager
async def _metered(port):
    received = []

    async def carry(reader, writer, number=None):
        while chunk := await reader.read(65_536):
            writer.write(chunk)
            if number is not None:
                received[number] += len(chunk)
        writer.close()

    async def connect(reader, writer):
        received.append(0)
        number, (far_reader, far_writer) = len(received) - 1, await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):  # a connection that was kept alive
            await asyncio.gather(
                carry(reader, far_writer), carry(far_reader, writer, number), return_exceptions=True
            )

    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", received
    server.close()


async def compression():
    """CPU for a move on compressed sockets, against plain ones."""
    with rigs.spades() as rig:
        async with Crowd(rig, is_compressed=True) as packed, Crowd(rig) as plain:
            return await _in_turn((packed, packed.keep_on_sockets), (plain, plain.keep_on_sockets))


async def bots():
    """CPU for a move at a table of one person and three normal bots, against four people, on sockets."""
    with rigs.spades() as rig:
        async with Crowd(rig) as crowd:
            return await _in_turn((crowd, partial(crowd.keep_on_sockets, 1)), (crowd, crowd.keep_on_sockets))


async def _in_turn(*rivals):
    rounds = [[(await cost_under(*rival, TABLES, SECONDS)).ms for rival in rivals] for _ in range(ROUNDS)]
    ours, theirs = zip(*rounds, strict=True)
    return ratio(ours, theirs) | {"ms": statistics.median(ours), "against_ms": statistics.median(theirs)}


async def compressed_sockets():
    """Memory for each of 4,000 compressed sockets: before any move, in play, and once idle again."""
    count = 4000

    with rigs.spades() as rig:
        async with Crowd(rig, is_compressed=True) as crowd, asyncio.TaskGroup() as tasks:
            before, listeners = rig.resident_bytes(), []
            tables = [await crowd.new_table() for _ in range(count // 4)]
            for table in tables:
                listeners += await table.idle_on_sockets(tasks)
            sizes = {"kb_before_play": rig.resident_bytes()}
            for seat in range(4):
                for table in tables:
                    await table.move(seat, "bids", {"bid": 3})
            sizes["kb_in_play"] = rig.resident_bytes()
            await asyncio.sleep(IDLE_SECONDS + 30)
            sizes["kb_idle_again"] = rig.resident_bytes()
            for listener in listeners:
                listener.cancel()
    return {name: (size - before) / count / 1000 for name, size in sizes.items()}
