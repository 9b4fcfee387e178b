"""One attempt at a webhook: signed as Standard Webhooks says, and over within its deadline."""

import socket
import threading
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import unquote

import urllib3
from standardwebhooks import Webhook
from urllib3.connection import HTTPConnection, HTTPSConnection

from spades.monitoring import tracing

# How many requests a worker may have open to one receiver.
SENDERS = 8
TIMEOUT_SECONDS = 10
# Only the status matters. A short, prompt body is read so that the connection can be used again.
_BODY_BYTES, _BODY_SECONDS = 4096, 0.5


class Attempt(NamedTuple):
    # What went wrong. It never quotes the URL, which may itself be a secret.
    error: str | None
    status: int | None = None
    retry_after_seconds: float = 0


class Sender:
    def __init__(self, url: str, secrets: tuple[str, ...]) -> None:
        # Each secret signs, so that a receiver can change its own with no gap.
        self._url, self._signers = url, [Webhook(secret) for secret in secrets]
        self._http = _connections_to(url)
        self._http.pool_classes_by_scheme = {"http": _Pool, "https": _TlsPool}

    def send(self, webhook_id: str, body: bytes) -> Attempt:
        now = datetime.now(UTC)
        signatures = [signer.sign(webhook_id, now, body.decode()) for signer in self._signers]
        headers = {
            "content-type": "application/json",
            "webhook-id": webhook_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
            **tracing.headers(),
        }
        try:
            answer = self._http.request(
                "POST", self._url, body=body, headers=headers, preload_content=False, redirect=False
            )
        except urllib3.exceptions.HTTPError as error:
            return Attempt(type(error).__name__)
        _release(answer)
        if 200 <= answer.status < 300:
            return Attempt(None, answer.status)
        retry_after = None
        with suppress(urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
            retry_after = urllib3.Retry().get_retry_after(answer)
        return Attempt(f"HTTP {answer.status}", answer.status, retry_after or 0)


def _connections_to(url: str) -> urllib3.PoolManager:
    timeout = urllib3.Timeout(total=TIMEOUT_SECONDS)
    options: dict[str, Any] = {"maxsize": SENDERS, "retries": False, "timeout": timeout}
    target, proxy = urllib3.util.parse_url(url), urllib.request.getproxies().get("https")
    if target.scheme != "https" or not proxy or urllib.request.proxy_bypass(target.netloc or ""):
        return urllib3.PoolManager(**options)
    via = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = urllib3.make_headers(proxy_basic_auth=unquote(via.auth)) if via.auth else None
    return urllib3.ProxyManager(via._replace(auth=None).url, proxy_headers=login, **options)


def _release(answer: Any) -> None:
    connection = answer.connection
    is_short = not answer.chunked and (answer.length_remaining or 0) <= _BODY_BYTES
    if is_short and connection and connection.sock:
        with _closed_after(connection.sock, _BODY_SECONDS):
            answer.drain_conn()
    else:
        answer.close()
    answer.release_conn()


@contextmanager
def _closed_after(connection: socket.socket, seconds: float) -> Iterator[None]:
    """urllib3's time-out is for each read, so an answer that trickles would never meet it."""

    def hang_up() -> None:
        with suppress(OSError):
            socket.socket.shutdown(connection, socket.SHUT_RDWR)

    timer = threading.Timer(seconds, hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


class _Connection(HTTPConnection):
    def getresponse(self) -> Any:
        # By now `timeout` is what is left of the total.
        with _closed_after(self.sock, self.timeout):  # type: ignore[arg-type]
            return super().getresponse()


class _TlsConnection(_Connection, HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _TlsPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _TlsConnection
