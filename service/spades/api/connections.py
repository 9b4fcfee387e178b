"""What the gunicorn worker lets a route do with the connection under a request."""

import socket
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any, Protocol

# Where `tcpi_last_data_recv` is in Linux's `struct tcp_info`.
_LAST_DATA_RECEIVED = slice(52, 56)

# Takes over an upgraded connection, with any bytes that have been read past the request.
NextProtocol = Callable[[socket.socket, bytes], None]


class Client(Protocol):
    # How long the request had waited for this process.
    unread_seconds: float

    def on_hang_up(self, callback: Callable[[], None]) -> None:
        """Calls back if the client disconnects before the answer is complete. The callback can't block."""

    def hand_over(self, next_protocol: NextProtocol) -> None:
        """Once the answer is sent, gives the connection to another protocol."""


def client_of(environ: Mapping[str, Any]) -> Client | None:
    """None under any other server."""
    client: Any = environ.get("gunicorn.socket")
    return client if hasattr(client, "hand_over") else None


def unread_seconds(connection: socket.socket, ready_since: float) -> float:
    """How long the last bytes lay unread. Only Linux says.

    Until `ready_since` the process was busy with the same connection, which is its client's own doing.
    """
    if sys.platform != "linux":
        return 0
    info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.stop)
    return min(
        int.from_bytes(info[_LAST_DATA_RECEIVED], sys.byteorder) / 1000, time.monotonic() - ready_since
    )
