"""What the routes work with. The command that starts the API fills it in."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from spades.api.addresses import Proxies
from spades.api.overload import Shedder
from spades.live.live import Live
from spades.usecases.callers.credentials import Credentials
from spades.usecases.callers.limits import RateLimits
from spades.usecases.callers.startup_check import StartupCheck
from spades.usecases.changes.tables import Tables


@dataclass(frozen=True)
class Service:
    tables: Tables
    redis_is_ready: Callable[[], bool]
    credentials: Credentials
    startup_check: StartupCheck
    shedder: Shedder
    limits: RateLimits
    proxies: Proxies
    live: Live
    # Whether a caller with no API key may create games.
    allow_anonymous: bool
    cors_origins: tuple[str, ...]
    web_table: bool
    compression: bool
    metrics_port: int | None


def service() -> Service:
    current: Service = current_app.extensions["spades"]
    return current


def tables() -> Tables:
    return service().tables
