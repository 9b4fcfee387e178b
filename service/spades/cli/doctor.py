"""`spades doctor`: checks the settings and Redis, and says what is wrong."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import click

from spades.cli.terminal import say
from spades.failures import StoreUnavailable
from spades.monitoring import logs
from spades.server import wiring
from spades.server.private_redis import private_redis, reach_redis
from spades.server.redis_log import require_disk_space
from spades.server.settings import Settings, load_settings
from spades.store.store import Store
from spades.usecases.callers.startup_check import ADVICE

# Findings that make the service fail, and those that only put it at risk.
WRONG, RISKY = "wrong", "risky"


class Report:
    def __init__(self) -> None:
        self.has_passed = True

    def check(self, success: str, findings: Iterable[str], level: str = WRONG) -> bool:
        try:
            found = list(findings)
        except StoreUnavailable as error:
            found = [f"this could not be tried ({error.facts.get('message', 'Redis failed')}): {success}"]
        for line in found or [success]:
            say(f"{level if found else 'ok':6}{line}")
        self.has_passed &= not found or level != WRONG
        return not found


def run_doctor() -> bool:
    """Whether nothing is wrong."""
    report = Report()
    logs.configure("critical")  # the report shows each failure, so the log need not
    try:
        settings = load_settings()
        report.check("the settings are valid", settings.warnings(), RISKY)
        if settings.redis_url is None:
            require_disk_space(settings.data_dir.expanduser().resolve())
        if settings.redis_url is None and not (settings.data_dir.expanduser() / "lock").exists():
            with private_redis(settings) as redis:
                report.check(f"`spades serve` can run a private Redis in {redis.folder}", [])
        else:
            with reach_redis(settings) as location, closing(wiring.build_store(settings, location)) as store:
                _examine(report, settings, store)
    except click.ClickException as error:
        report.check("", error.message.splitlines())
    return report.has_passed


def _examine(report: Report, settings: Settings, store: Store) -> None:
    diagnostics = store.diagnostics
    if not (
        report.check("Redis answers", diagnostics.connect())
        and report.check("it takes writes", diagnostics.write())
    ):
        return
    report.check("it allows every command that is needed", diagnostics.commands())
    report.check("wake-ups arrive", diagnostics.wake_up())
    if settings.redis_min_replicas:
        report.check("its replicas confirm writes", diagnostics.wait())
    report.check("it never evicts a game", _eviction(store))
    report.check("no running replica has another secret key", _conflicting_keys(settings, store))
    report.check("no setting of it that can be read would lose moves", _risks(store), RISKY)


def _eviction(store: Store) -> Iterator[str]:
    if store.server.may_evict_games():
        yield ADVICE["redis_evicts"]


def _conflicting_keys(settings: Settings, store: Store) -> Iterator[str]:
    if store.signers.conflicts(wiring.build_credentials(settings, store).fingerprints()):
        yield ADVICE["secret_key_differs"]


def _risks(store: Store) -> Iterator[str]:
    yield from sorted(store.server.risks())
