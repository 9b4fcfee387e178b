"""What a Redis URL says: one server, Sentinels to ask, or a Cluster's seed nodes.

gunicorn's master reads the settings, and must not import redis-py before gevent has patched its workers.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

Address = tuple[str, int]

_FORMS = (
    "use redis://host:port/db, rediss://… for TLS, unix:///path, "
    "redis+sentinel://host:port,host:port/name, or redis+cluster://host:port,host:port"
)
_TLS_OPTIONS = {
    "ssl_ca_certs",
    "ssl_certfile",
    "ssl_keyfile",
    "ssl_cert_reqs",
    "ssl_check_hostname",
    "ssl_exclude_verify_flags",
    "ssl_include_verify_flags",
}
_VERIFY_FLAGS = {
    "VERIFY_X509_STRICT",
    "VERIFY_X509_PARTIAL_CHAIN",
    "VERIFY_X509_TRUSTED_FIRST",
    "VERIFY_CRL_CHECK_LEAF",
    "VERIFY_CRL_CHECK_CHAIN",
}
_SENTINEL_OPTIONS = {"sentinel_username", "sentinel_password"}


@dataclass(frozen=True)
class Location:
    mode: str
    addresses: tuple[Address, ...]
    # For redis-py's connections. They hold the password, so they stay out of any repr.
    options: dict[str, Any] = field(repr=False)
    # None for plain TCP.
    tls: dict[str, Any] | None = field(repr=False, default=None)
    master_name: str = ""
    sentinel_login: dict[str, str] = field(repr=False, default_factory=dict)
    # Asked at each new connection, for a password that expires. It overrides the login in `options`.
    current_login: Callable[[], dict[str, str]] = field(repr=False, default=dict)


def parse_location(url: str) -> Location:
    """Raises a ValueError that says what to write, and never quotes the URL.

    >>> parse_location("redis+sentinel://a,b:26380/games")
    Location(mode='sentinel', addresses=(('a', 26379), ('b', 26380)), master_name='games')
    """
    try:
        return _parse(url)
    except (ValueError, LookupError):
        raise ValueError(_FORMS) from None


def _parse(url: str) -> Location:
    scheme, _, rest = url.partition("://")
    scheme, _, mode = scheme.partition("+")
    head, _, query = rest.partition("?")
    authority, slash, path = head.partition("/")
    login, _, hosts = authority.rpartition("@")
    given = dict(parse_qsl(query, strict_parsing=bool(query)))
    tls = _take(given, _TLS_OPTIONS) if scheme == "rediss" else None
    sentinel_login = _take(given, _SENTINEL_OPTIONS) if mode == "sentinel" else {}
    credentials = zip(("username", "password"), login.split(":", 1), strict=False)
    options: dict[str, Any] = {name: unquote(value) for name, value in credentials if value}
    options["db"] = int(given.pop("db", 0))
    if given or scheme not in ("redis", "rediss", "unix") or mode not in ("", "sentinel", "cluster"):
        raise ValueError
    if scheme == "unix":
        if mode or hosts or not path:
            raise ValueError
        options["path"] = unquote(slash + path)
        return Location("standalone", ((options["path"], 0),), options)

    master_name = ""
    if mode == "sentinel":
        master_name, _, path = path.partition("/")
    options["db"] = int(path or options["db"])
    addresses = tuple(_address(host, 26379 if mode == "sentinel" else 6379) for host in hosts.split(","))
    if (mode == "sentinel" and not master_name) or (mode == "cluster" and options["db"]):
        raise ValueError
    if options["db"] < 0 or (len(addresses) > 1 and not mode):
        raise ValueError
    if tls and "ssl_check_hostname" in tls:
        tls["ssl_check_hostname"] = {"true": True, "false": False}[tls["ssl_check_hostname"].lower()]
    for name in ("ssl_exclude_verify_flags", "ssl_include_verify_flags"):
        if tls and name in tls:
            tls[name] = re.findall(r"\w+", tls[name].upper())
            if not _VERIFY_FLAGS.issuperset(tls[name]):
                raise ValueError
    sentinel_login = {name.removeprefix("sentinel_"): value for name, value in sentinel_login.items()}
    return Location(mode or "standalone", addresses, options, tls, unquote(master_name), sentinel_login)


def _take(given: dict[str, str], names: set[str]) -> dict[str, Any]:
    return {name: given.pop(name) for name in names & given.keys()}


def _address(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or default_port
