"""What the routes work with. The command that starts the API fills it in."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from spades.api.limits import RateLimits
from spades.api.overload import Shedder
from spades.api.waiting import WaitingRoom
from spades.usecases.catalog import UseCases
from spades.usecases.credentials import Credentials
from spades.usecases.key_agreement import KeyAgreement


@dataclass(frozen=True)
class Service:
    use_cases: UseCases
    redis_is_ready: Callable[[], bool]
    credentials: Credentials
    key_agreement: KeyAgreement
    shedder: Shedder
    limits: RateLimits
    waiting_room: WaitingRoom
    # Whether a caller with no API key may create games.
    allow_anonymous: bool
    cors_origins: tuple[str, ...]
    web_table: bool
    metrics_port: int | None


def service() -> Service:
    current: Service = current_app.extensions["spades"]
    return current


def use_cases() -> UseCases:
    return service().use_cases
