"""One JSON object a line on standard output. No credential, body or query string is ever passed in."""

import logging
import sys
import time
from collections.abc import MutableMapping
from typing import Any

import msgspec
import structlog

log = structlog.get_logger()

_encode = msgspec.json.Encoder(enc_hook=str).encode


def configure(level: str, to_stderr: bool = False) -> None:
    structlog.configure(
        processors=[structlog.processors.format_exc_info, _render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory((sys.stderr if to_stderr else sys.stdout).buffer),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[LibraryLogs()], level=logging.WARNING, force=True)


class LibraryLogs(logging.Handler):
    """Gives the lines of gunicorn and other libraries the same form as ours."""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        log.log(record.levelno, "library", logger=record.name, message=message, exc_info=record.exc_info)


def _render(_: Any, level: str, fields: MutableMapping[str, Any]) -> bytes:
    seconds, ms = divmod(time.time_ns() // 1_000_000, 1000)
    moment = time.strftime(f"%Y-%m-%dT%H:%M:%S.{ms:03}Z", time.gmtime(seconds))
    return _encode({"time": moment, "level": level, "event": fields.pop("event"), **fields})
