"""The one place where the settings become a store, use cases and an app."""

import threading
import time
from functools import cache

from flask import Flask

from spades.api.app import create_app
from spades.api.limits import Kind, RateLimits
from spades.api.service import Service
from spades.api.waiting import WaitingRoom
from spades.cli.settings import Settings, for_key_name
from spades.monitoring.logs import log
from spades.store.errors import StoreUnavailable
from spades.store.location import Location
from spades.store.store import Store
from spades.usecases.credentials import Credentials
from spades.usecases.tables import Policy, Tables


def build_tables(settings: Settings, location: Location) -> Tables:
    has_receiver = cache(lambda key_name: bool(for_key_name(settings.webhook_url, key_name)))
    policy = Policy(1000 * settings.keep_lobby_seconds, 1000 * settings.keep_game_seconds, has_receiver)
    return Tables(Store(location, settings.redis_min_replicas), policy)


def build_app(settings: Settings, tables: Tables) -> Flask:
    per_address: dict[Kind, int] = {}
    per_key: dict[Kind, int] = {}
    if settings.rate_limits:
        per_address = {
            "create": settings.creates_per_minute,
            "join": settings.requests_per_minute,
            "list": settings.requests_per_minute,
            "arrange": settings.requests_per_minute,
            "wrong_invite": settings.wrong_invites_per_minute,
            "wrong_credential": settings.wrong_credentials_per_minute,
        }
        per_key = dict.fromkeys(per_address, settings.key_requests_per_minute)
    per_credential = settings.max_waiting_per_credential if settings.rate_limits else None
    service = Service(
        tables=tables,
        credentials=Credentials(tables.store.server, settings.secret_key, settings.api_keys),
        limits=RateLimits(tables.store.counters, per_address, per_key, settings.trusted_proxies),
        waiting_room=WaitingRoom(settings.max_waiting, per_credential),
        allow_anonymous=settings.allow_anonymous or not settings.api_keys,
        cors_origins=settings.cors_origins,
        web_table=settings.web_table,
        metrics_port=settings.metrics_port,
    )
    return create_app(service)


def warn_of_risks(settings: Settings, store: Store) -> None:
    """Logs what is risky in the settings now, and in Redis's as soon as it answers."""

    def check_redis() -> None:
        while True:
            try:
                risks = store.server.risks()
                break
            except StoreUnavailable:
                time.sleep(1)
        for risk in sorted(risks):
            log.warning("risky_redis", message=risk)

    for warning in settings.warnings():
        log.warning("risky_setting", message=warning)
    threading.Thread(target=check_redis, name="redis-check", daemon=True).start()
