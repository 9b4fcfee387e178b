"""Reading a request's body, within its limits, as JSON."""

from codecs import BOM_UTF8
from typing import Any

import msgspec
from werkzeug.http import parse_options_header

from spades.api.problems import BodyTooLarge, MalformedJson, MalformedRequest, UnsupportedMediaType

MAX_BYTES = 64 * 1024
MAX_NESTING = 16


def json_body(environ: dict[str, Any]) -> Any:
    """The body is read once and kept, since the idempotency key's fingerprint needs it too."""
    if "spades.body" not in environ:
        environ["spades.body"] = _decode(environ)
    return environ["spades.body"]


def _decode(environ: dict[str, Any]) -> Any:
    raw = _read(environ)
    if not raw:
        return {}
    media_type, options = parse_options_header(environ.get("CONTENT_TYPE", "").lower())
    if media_type != "application/json" or options.get("charset", "utf-8") not in ("utf-8", "utf8"):
        raise UnsupportedMediaType
    if environ.get("HTTP_CONTENT_ENCODING", "").lower() in ("gzip", "deflate", "br", "zstd"):
        raise UnsupportedMediaType("compressed")
    return decode_json(raw.removeprefix(BOM_UTF8))


def decode_json(raw: bytes) -> Any:
    try:
        document = msgspec.json.decode(raw)
    except RecursionError:
        raise MalformedJson("nesting", limit=MAX_NESTING) from None
    except (msgspec.DecodeError, ValueError):
        raise MalformedJson from None
    if raw.count(b"{") + raw.count(b"[") > MAX_NESTING and _is_deeper(document, MAX_NESTING):
        raise MalformedJson("nesting", limit=MAX_NESTING)
    return _without_nulls(document) if b"null" in raw else document


def _without_nulls(value: Any) -> Any:
    """Generated clients send null for a field that is not set. What is in `metadata` is the caller's own."""
    if isinstance(value, list):
        return list(map(_without_nulls, value))
    if isinstance(value, dict):
        given = {name: item for name, item in value.items() if item is not None}
        return {name: item if name == "metadata" else _without_nulls(item) for name, item in given.items()}
    return value


def _read(environ: dict[str, Any]) -> bytes:
    promised = int(environ.get("CONTENT_LENGTH") or 0)
    if promised > MAX_BYTES:
        raise BodyTooLarge(limit=MAX_BYTES)
    try:
        raw: bytes = environ["wsgi.input"].read(promised or MAX_BYTES + 1)
    except TimeoutError:
        raise MalformedRequest("slow") from None
    except Exception:  # the server has errors of its own for a broken body
        raise MalformedRequest from None
    if len(raw) > MAX_BYTES:
        raise BodyTooLarge(limit=MAX_BYTES)
    # A body that was cut off must not pass for an empty one, which would succeed with the defaults.
    if len(raw) < promised:
        raise MalformedRequest
    return raw


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in items)
