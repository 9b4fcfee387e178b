"""What the routes work with. The command that starts the API fills it in."""

from dataclasses import dataclass

from spades.api.limits import RateLimits
from spades.api.waiting import WaitingRoom
from spades.usecases.credentials import Credentials
from spades.usecases.tables import Tables


@dataclass(frozen=True)
class Service:
    tables: Tables
    credentials: Credentials
    limits: RateLimits
    waiting_room: WaitingRoom
    # Whether a caller with no API key may create games.
    allow_anonymous: bool
    cors_origins: tuple[str, ...]
    web_table: bool
    metrics_port: int | None
