"""The servers under test, each on a Redis of its own that syncs every second, and what they consume."""

import json
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from spades.server.settings import Settings
from tests.support.processes import (
    ROOT,
    SPADES,
    Process,
    RedisServer,
    Spades,
    environment,
    eventually,
    free_port,
)

PEERS = Path(__file__).parent / "peers"
API_KEY = secrets.token_hex(16)


@dataclass
class Rig:
    urls: list[str]
    redis: RedisServer
    processes: list[Process]

    def cpu_seconds(self):
        """Of the servers, and of Redis."""
        return _cpu_seconds(self.processes), _cpu_seconds([self.redis])

    def resident_bytes(self):
        """Of the process that serves HTTP."""
        return self.processes[0].family()[-1].memory_info().rss


def _cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:4]) for process in processes for each in process.family())


@contextmanager
def _on_redis():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        yield stack, folder, stack.enter_context(RedisServer(folder / "redis", "--appendfsync", "everysec"))


@contextmanager
def spades(replicas=1, workers=1, commit=None, **more):
    """An API process and a worker, with credentials, rate limits, logs and metrics on.

    They run this checkout's code, or that of an earlier `commit`.
    """
    with _on_redis() as (stack, folder, redis):
        program = _program_at(commit, folder) if commit else SPADES
        settings = {
            "redis_url": redis.url,
            "api_keys": f"bench:{API_KEY}",
            "secret_key": secrets.token_hex(32),
            "rate_limits": "on",
            "key_requests_per_minute": 10_000_000,
            # Queueing is checked as ever, but a noisy moment must not end the run.
            "max_queue_ms": 10_000,
            # The whole crowd has one address.
            "max_waiting_per_address": Settings().max_waiting,
        } | more
        parts = [
            stack.enter_context(Spades(command, folder / str(n), program=program, **settings))
            for n, command in enumerate(["api"] * replicas + ["worker"] * workers)
        ]
        rig = Rig([api.ready().url for api in parts[:replicas]], redis, parts)
        _wait_until_idle(rig)
        yield rig


def _program_at(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "service"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return ["env", f"PYTHONPATH={folder / 'service'}", *SPADES]


def _wait_until_idle(rig):
    """The worker compiles or loads the expert's search first, and that is no cost of a move."""

    def is_idle():
        before = rig.cpu_seconds()[0]
        time.sleep(1.5)
        return rig.cpu_seconds()[0] - before < 0.05

    eventually(is_idle, 300)


@contextmanager
def flask_floor():
    with _on_redis() as (stack, folder, redis):
        port = free_port()
        options = ["-k", "gevent", "--no-control-socket", "--keep-alive", 75, "--pythonpath", PEERS]
        command = [sys.executable, "-m", "gunicorn", *options, "-b", f"127.0.0.1:{port}", "flask_floor:app"]
        server = stack.enter_context(
            Process(command, folder / "floor", environment() | {"REDIS_URL": redis.url})
        )
        eventually(lambda: httpx.post(f"http://127.0.0.1:{port}/move", json={}).is_success)
        yield Rig([f"http://127.0.0.1:{port}"], redis, [server])


@contextmanager
def boardgame_io():
    """Gives a function that loads it for a while, and returns its milliseconds of CPU a move."""
    port, folder = free_port(), PEERS / "boardgameio"
    env = environment() | {"NODE_ENV": "production"}
    with (
        tempfile.TemporaryDirectory() as logs,
        Process(["node", folder / "server.js", port], logs, env) as server,
    ):
        eventually(lambda: httpx.get(f"http://127.0.0.1:{port}/games").is_success)

        def load(tables, seconds):
            command = ["node", folder / "load.js", port, server.popen.pid, tables, seconds]
            return json.loads(subprocess.check_output(list(map(str, command)), timeout=120))[
                "cpu_ms_per_move"
            ]

        yield load
