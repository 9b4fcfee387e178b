"""A TCP proxy on loopback that stands for the network between one process and Redis.

It is a process of its own, so that hundreds of clients' threads can't slow it, and a fault can freeze it.
"""

import asyncio
import sys
from contextlib import suppress


async def carry(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65_536):
            writer.write(data)
    writer.close()


async def serve(port, to_port):
    async def connect(reader, writer):
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to_port)
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        writer.close()

    await (await asyncio.start_server(connect, "127.0.0.1", port, backlog=1024)).serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(*map(int, sys.argv[1:])))
