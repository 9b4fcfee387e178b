"""`spades serve`: runs the API, a worker and Redis, restarts one that dies, and stops them all together."""

import http.client
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import click

from spades.monitoring import logs
from spades.monitoring.logs import log
from spades.server import process
from spades.server.private_redis import private_redis
from spades.server.redis_log import RedisLog
from spades.server.settings import Settings, load_settings

_TICK_SECONDS = 0.05
_STOP_SECONDS = 6
# A process that exits this soon after starting, this many times in a row, is not restarted again.
_QUICK_EXIT_SECONDS = 3
_MOST_QUICK_EXITS = 5
# An erased name must be off the disk within a day, even if a rewrite or two fail.
_REWRITE_SECONDS, _RETRY_SECONDS = 6 * 3600, 10


@dataclass
class Subprocess:
    name: str
    command: list[str]
    keep_open: tuple[int, ...] = ()
    redis_log: RedisLog | None = None

    def __post_init__(self) -> None:
        self._quick_exits = 0
        self._start()

    def keep_alive(self) -> None:
        if self.redis_log:
            self.redis_log.follow()
        if (status := self._process.poll()) is None:
            return
        was_killed = -status in (signal.SIGKILL, signal.SIGTERM)
        was_quick = time.monotonic() - self._started_at < _QUICK_EXIT_SECONDS
        # With a long file, Redis may run for a while before it reaches the damage and exits.
        has_failed = not was_killed and (was_quick or bool(self.redis_log and self.redis_log.cannot_load))
        self._quick_exits = self._quick_exits + 1 if has_failed else 0
        if self._quick_exits >= _MOST_QUICK_EXITS:
            advice = self.redis_log.advice() if self.redis_log else "See its log above."
            raise click.ClickException(f"The {self.name} keeps stopping. {advice}")
        log.warning("part_restarted", part=self.name, exit_status=status)
        time.sleep(0.2 * self._quick_exits)
        self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def stop(self) -> None:
        self.ask_to_stop()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        def prepare() -> None:
            process.die_with_parent()
            # A terminal sends Ctrl-C to every process, but they must stop in order, and Redis last.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})

        self._started_at = time.monotonic()
        self._process = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, pass_fds=self.keep_open, preexec_fn=prepare
        )


def serve(host: str, port: int, workers: int) -> None:
    settings = load_settings()
    logs.configure(settings.log_level)
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup stays in force
            signal.signal(number, lambda received, _: stop_signals.append(received))
    process.require_ports(host, port, settings.metrics_port)

    with ExitStack() as stack:
        stack.enter_context(process.shared_metrics())
        os.environ[process.SUPERVISED] = "1"
        parts, kept_in, redis = [], "the Redis at SPADES_REDIS_URL", None
        if settings.redis_url is None:
            redis = stack.enter_context(private_redis(settings))
            os.environ["SPADES_REDIS_URL"], kept_in = redis.url, str(redis.folder)
            parts.append(Subprocess("private Redis", redis.command, (redis.lock,), RedisLog(redis.folder)))
            stack.callback(parts[0].stop)
            while not redis.is_ready() and not stop_signals:
                _tick(parts)

        spades = [sys.executable, "-P", "-m", "spades.cli"]
        api = [*spades, "api", "--host", host, "--port", str(port), "--workers", str(workers)]
        services = [Subprocess("API", api), Subprocess("worker", [*spades, "worker"])]
        # These run in reverse: the API and the worker get SIGTERM together, and Redis stops after them.
        for call in (*(service.stop for service in services), *(service.ask_to_stop for service in services)):
            stack.callback(call)
        parts += services

        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        while not stop_signals and not _is_ready(reachable, port):
            _tick(parts)
        if not stop_signals:
            _welcome(f"http://{process.host_and_port(reachable, port)}", settings, kept_in)
        # By the wall clock, which goes on while a machine sleeps.
        rewrite_at = 0.0
        while not stop_signals:
            if redis and time.time() >= rewrite_at:
                rewrite_at = time.time() + (_REWRITE_SECONDS if redis.rewrite_file() else _RETRY_SECONDS)
            _tick(parts)


def _tick(parts: list[Subprocess]) -> None:
    for part in parts:
        part.keep_alive()
    time.sleep(_TICK_SECONDS)


def _is_ready(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=3)) as connection:
            connection.request("GET", "/readyz")
            if connection.getresponse().status == 200:
                return True
        time.sleep(0.5)  # longer than a tick, since the API logs each 503
    except (OSError, http.client.HTTPException):
        pass
    return False


def _welcome(url: str, settings: Settings, kept_in: str) -> None:
    needs_key = settings.api_keys and not settings.allow_anonymous
    header = ' -H "Authorization: Bearer $API_KEY"' if needs_key else ""
    lines = [
        "Spades is ready. Ctrl-C stops it.",
        *([f"  Play:      {url}/"] if settings.web_table else []),
        f"  API docs:  {url}/docs",
        f"  New game:  curl -X POST {url}/v1/games{header}",
        f"  Games are kept in {kept_in}",
    ]
    click.echo("\n".join(lines), err=True)
