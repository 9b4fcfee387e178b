"""`spades api`: the app under gunicorn."""

import resource
import threading
from functools import partial
from typing import Any

from gunicorn.app.base import BaseApplication

from spades.monitoring import logs, tracing
from spades.server import process
from spades.server.settings import Settings, load_settings
from spades.store.redis.location import Location

# Beyond the streams and waits: moves, health checks, and connections kept alive between requests.
_OTHER_CONNECTIONS = 20_000
_MOST_FILES = 1_000_000


def run_api(host: str, port: int, workers: int) -> None:
    settings = load_settings()
    location = process.require_redis(settings)
    process.require_ports(host, port, settings.metrics_port)
    logs.configure(settings.log_level)

    # Streams must never take the last file that the process may open.
    files = _raise_file_limit()
    settings.max_waiting = min(settings.max_waiting, files * 3 // 4 - 64)
    options = {
        "bind": [process.host_and_port(host, each) for each in {port, settings.metrics_port or port}],
        "workers": workers,
        "worker_class": "spades.server.gevent_worker.Worker",
        "logger_class": "spades.server.gevent_worker.Logger",
        "worker_connections": min(settings.max_waiting + _OTHER_CONNECTIONS, files - 96),
        "keepalive": settings.keep_alive_seconds,
        "graceful_timeout": 3,
        "control_socket_disable": True,
        "sendfile": False,
        # No header is taken on trust here, so gunicorn need not check who sent it.
        "forwarded_allow_ips": "*",
        "secure_scheme_headers": {},
        "forwarder_headers": "",
        "proc_name": "spades api",
    }
    with process.shared_metrics():
        _Gunicorn(settings, location, options).run()


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, location: Location, options: dict[str, Any]) -> None:
        self._settings, self._location, self._options = settings, location, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Imported in each worker, after gevent has patched it.
        from spades.server import wiring

        tracing.start()
        store = wiring.build_store(self._settings, self._location)
        if not process.is_supervised():  # there, the worker gives the warnings
            wiring.warn_of_risks(self._settings, store)
        app = wiring.build_app(self._settings, store)
        startup = app.extensions["spades"].startup_check
        startup.check()
        threading.Thread(target=startup.keep_checking, name="startup-check", daemon=True).start()
        # A replica that turns every player away is no sign that they could move.
        heartbeat = partial(store.uptime.keep_sending_heartbeats, startup.is_serving)
        threading.Thread(target=heartbeat, name="uptime", daemon=True).start()
        return app


def _raise_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (_MOST_FILES, hard, 10_240):
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, soft), hard))
            return max(wanted, soft)
        except (ValueError, OSError):
            continue
    return soft
