"""Deflate for sockets, and gzip for streams and answers."""

import struct
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from flask import Response, request
from werkzeug.http import parse_accept_header

from spades.api.yielding import with_pauses

SMALLEST_ANSWER_BYTES = 1024
# A compression context takes 30 KB, which is freed once its connection has been idle this long.
IDLE_SECONDS = 30
# Levels 1 to 3 give three times the bytes, and more memory gives no fewer.
_LEVEL, _MEMORY_LEVEL, _LEAST_WINDOW_BITS = 6, 4, 12
# The window must hold one message, and the small ones between it and the next.
_SLACK_BYTES = 700
_PIECE_BYTES = 16_384
_GZIP_HEAD, _LAST_BLOCK = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff", b"\x03\x00"


class Deflater:
    """Compresses one connection's messages against the earlier ones. It may drop its context at any time."""

    __slots__ = ("_context", "_keep_until", "_may_keep", "_most_bits", "_room")

    def __init__(self, most_window_bits: int = 15, may_keep: bool = True) -> None:
        self._most_bits, self._may_keep = most_window_bits, may_keep
        self._context: Any = None
        self._room, self._keep_until = 0, 0.0

    def compress(self, message: bytes, is_in_play: bool = False) -> bytes:
        """A message `is_in_play` if it has game events. Only those keep the context from being freed."""
        context, now = self._context, time.monotonic()
        if context is None or len(message) > self._room:
            bits = min(max((len(message) + _SLACK_BYTES).bit_length(), _LEAST_WINDOW_BITS), self._most_bits)
            context = zlib.compressobj(_LEVEL, zlib.DEFLATED, -bits, _MEMORY_LEVEL)
            self._room = 2**bits - _SLACK_BYTES
        if is_in_play and self._may_keep:
            self._keep_until = now + IDLE_SECONDS
        self._context = context if now < self._keep_until else None
        packed: bytes = context.compress(message) + context.flush(zlib.Z_SYNC_FLUSH)
        return packed

    def free_if_idle(self) -> None:
        if time.monotonic() >= self._keep_until:
            self._context = None

    def store(self, message: bytes) -> bytes:
        """Frames a message uncompressed and drops the context, so that no size leaks another message."""
        self._context, plain = None, zlib.compressobj(0, zlib.DEFLATED, -9, 1)
        return plain.compress(message) + plain.flush(zlib.Z_SYNC_FLUSH)


def gzipped_stream(frames: Iterable[tuple[bytes, bool | None]]) -> Iterator[bytes]:
    """Each frame comes with `is_in_play`; or with None, if another player chose its text."""
    deflater, head, checksum, size = Deflater(), _GZIP_HEAD, 0, 0
    for frame, is_in_play in frames:
        yield head + (deflater.store(frame) if is_in_play is None else deflater.compress(frame, is_in_play))
        head, checksum, size = b"", zlib.crc32(frame, checksum), size + len(frame)
    yield head + _LAST_BLOCK + struct.pack("<II", checksum, size % 2**32)


def takes_gzip() -> bool:
    return _has_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", "")[:200])


def gzip_answer(response: Response) -> Response:
    """Never an answer that holds a token: beside an attacker's text, its size would leak it (BREACH)."""
    if (response.content_length or 0) <= SMALLEST_ANSWER_BYTES or "spades.holds_token" in request.environ:
        return response
    response.headers.add("Vary", "Accept-Encoding")
    if takes_gzip() and response.status_code not in (206, 304):
        if response.direct_passthrough:  # a static file, whose ETag is that of the plain bytes
            response.direct_passthrough = False
            response.set_etag(response.get_etag()[0] or "", weak=True)
        body = response.get_data()
        packer = zlib.compressobj(_LEVEL, zlib.DEFLATED, 16 + min(len(body).bit_length(), 15), _MEMORY_LEVEL)
        starts = with_pauses(range(0, len(body), _PIECE_BYTES))
        response.set_data(
            b"".join([packer.compress(body[at : at + _PIECE_BYTES]) for at in starts]) + packer.flush()
        )
        response.headers["Content-Encoding"] = "gzip"
    return response


@lru_cache(maxsize=64)
def _has_gzip(accept_encoding: str) -> bool:
    return parse_accept_header(accept_encoding)["gzip"] > 0
