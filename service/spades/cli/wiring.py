"""The one place where the settings become a store, use cases, an app and a worker."""

import threading
import time
from functools import cache, partial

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
from spades.table.jobs import jobs_after
from spades.table.notices import DEFAULT_TYPES
from spades.table.retention import Retention
from spades.usecases.catalog import UseCases
from spades.usecases.credentials import Credentials
from spades.worker.games import GameJobs
from spades.worker.kinds import JobKind, job_kinds
from spades.worker.webhooks import Receiver, WebhookJobs


def build_store(settings: Settings, location: Location) -> Store:
    return Store(location, settings.redis_min_replicas)


def build_use_cases(settings: Settings, store: Store) -> UseCases:
    @cache
    def webhook_types(key_name: str | None) -> frozenset[str]:
        if not for_key_name(settings.webhook_url, key_name):
            return frozenset()
        return frozenset(for_key_name(settings.webhook_types, key_name) or DEFAULT_TYPES)

    finished = (
        settings.keep_game_seconds
        if settings.keep_finished_seconds is None
        else settings.keep_finished_seconds
    )
    retention = Retention(
        1000 * settings.keep_lobby_seconds, 1000 * settings.keep_game_seconds, 1000 * finished
    )
    return UseCases(store, retention, partial(jobs_after, webhook_types=webhook_types))


def build_job_kinds(settings: Settings, store: Store) -> list[JobKind]:
    def receiver_for(key_name: str | None) -> Receiver | None:
        urls = for_key_name(settings.webhook_url, key_name)
        return Receiver(urls[0], for_key_name(settings.webhook_secret, key_name)) if urls else None

    games = GameJobs(build_use_cases(settings, store).due_games, store.queues)
    return job_kinds(games, WebhookJobs(store.outbox, receiver_for))


def build_app(settings: Settings, store: Store) -> Flask:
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
        use_cases=build_use_cases(settings, store),
        redis_answers=store.server.answers,
        credentials=Credentials(store.server, settings.secret_key, settings.api_keys),
        limits=RateLimits(store.counters, per_address, per_key, settings.trusted_proxies),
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
