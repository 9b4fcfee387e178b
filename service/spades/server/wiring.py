"""The one place where the settings become a store, its tables, an app and a worker."""

import threading
import time
from contextlib import suppress
from functools import cache, partial

from flask import Flask

from spades.api.app import create_app
from spades.api.overload import Shedder
from spades.api.service import Service
from spades.failures import StoreUnavailable
from spades.live.caps import Caps
from spades.live.live import Live
from spades.monitoring.logs import log
from spades.server.settings import Settings, for_key_name
from spades.store.redis.client import Clock
from spades.store.redis.location import Location
from spades.store.store import Store
from spades.table.clocks.retention import Retention
from spades.table.jobs.follow_ups import WebhookRoute, jobs_after
from spades.table.jobs.queues import OUTBOX, outbox_of
from spades.table.jobs.webhooks import DEFAULT_TYPES
from spades.usecases.callers.credentials import Credentials
from spades.usecases.callers.limits import Limit, RateLimits
from spades.usecases.callers.startup_check import StartupCheck
from spades.usecases.changes.tables import Tables
from spades.worker.kinds import JobKind, job_kinds
from spades.worker.receiver import Receiver
from spades.worker.sender import Sender
from spades.worker.webhooks import WebhookJobs


def build_store(settings: Settings, location: Location, clock: Clock | None = None) -> Store:
    return Store(location, clock or Clock(), settings.redis_min_replicas)


def build_tables(settings: Settings, store: Store) -> Tables:
    @cache
    def route_of(key_name: str | None) -> WebhookRoute:
        if not for_key_name(settings.webhook_url, key_name):
            return WebhookRoute()
        types = frozenset(for_key_name(settings.webhook_types, key_name) or DEFAULT_TYPES)
        if key_name and key_name in dict(settings.webhook_url):
            return WebhookRoute(types, outbox_of(key_name))
        return WebhookRoute(types, OUTBOX)

    lobby, game = settings.keep_lobby_seconds, settings.keep_game_seconds
    finished = game if settings.keep_finished_seconds is None else settings.keep_finished_seconds
    retention = Retention(1000 * lobby, 1000 * game, 1000 * finished)
    return Tables(store, retention, partial(jobs_after, route_of=route_of), dict(settings.api_keys))


def build_job_kinds(settings: Settings, store: Store) -> list[JobKind]:
    urls, key_names = dict(settings.webhook_url), dict(settings.api_keys)
    # A name may have its own secret for the URL that all share.
    served = {*urls, *(name for name, _ in settings.webhook_secret if None in urls)}
    receivers = {}
    for name in served:
        (url,) = for_key_name(settings.webhook_url, name)
        receivers[name] = Receiver(Sender(url, for_key_name(settings.webhook_secret, name)))
    # A name that no longer has a URL of its own may still have a queue.
    shared = (OUTBOX, *(outbox_of(name) for name in key_names if name not in urls))
    outboxes = [shared, *((outbox_of(name),) for name in urls if name)]
    hooks = WebhookJobs(store.outbox, receivers)
    return job_kinds(build_tables(settings, store), store.queues, hooks, outboxes)


def build_credentials(settings: Settings, store: Store) -> Credentials:
    return Credentials(store.server, settings.secret_key, settings.api_keys)


def build_app(settings: Settings, store: Store) -> Flask:
    per_address: dict[Limit, int] = {}
    per_key: dict[Limit, int] = {}
    caps: tuple[int, ...] = ()
    if settings.rate_limits:
        caps = settings.max_waiting_per_credential, settings.max_waiting_per_address
        per_address = {
            "create": settings.creates_per_minute,
            "join": settings.requests_per_minute,
            "list": settings.requests_per_minute,
            "arrange": settings.requests_per_minute,
            "hint": settings.requests_per_minute,
            "repeated_review": settings.requests_per_minute,
            "ending": settings.reviews_per_minute,
            "review": settings.reviews_per_minute,
            "wrong_invite": settings.wrong_invites_per_minute,
            "wrong_credential": settings.wrong_credentials_per_minute,
        }
        per_key = dict.fromkeys(per_address, settings.key_requests_per_minute)
        per_key["review"] = per_key["ending"] = settings.key_reviews_per_minute
    tables, credentials = build_tables(settings, store), build_credentials(settings, store)
    service = Service(
        tables=tables,
        redis_is_ready=store.server.is_ready,
        credentials=credentials,
        startup_check=StartupCheck(store.server, store.signers, credentials.fingerprints),
        shedder=Shedder(settings.max_queue_ms / 1000, store.queued_seconds),
        limits=RateLimits(store.counters, per_address, per_key),
        proxies=settings.trusted_proxies,
        live=Live(tables.feeds, store.channels, Caps(settings.max_waiting, *caps)),
        allow_anonymous=settings.allow_anonymous or not settings.api_keys,
        cors_origins=settings.cors_origins,
        web_table=settings.web_table,
        compression=settings.compression,
        metrics_port=settings.metrics_port,
    )
    return create_app(service)


def warn_of_risks(settings: Settings, store: Store) -> None:
    """Logs what is risky in the settings now, and in Redis's as soon as it answers."""

    def check_redis() -> None:
        while True:
            with suppress(StoreUnavailable):
                for risk in sorted(store.server.risks()):
                    log.warning("risky_redis", message=risk)
                return
            time.sleep(1)

    for warning in settings.warnings():
        log.warning("risky_setting", message=warning)
    threading.Thread(target=check_redis, name="redis-check", daemon=True).start()
