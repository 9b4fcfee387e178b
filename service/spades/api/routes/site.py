"""What is served beside the API: health, metrics, the files of Swagger UI, and the browser table."""

from collections.abc import Mapping
from importlib.resources import files

from flask import Blueprint, Response, request, send_from_directory
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from spades.api.addresses import LOCAL_NETWORKS, address_of, is_local
from spades.api.overload import shed_as
from spades.api.service import Service
from spades.failures import StoreUnavailable
from spades.monitoring import metrics
from spades.table.refusals import NotFound, Overloaded
from spades.table.table import Status
from spades.usecases.games import directory

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def site(service: Service) -> Blueprint:
    blueprint = Blueprint("site", __name__)
    registry = metrics.registry()

    def count_games() -> Mapping[Status, int]:
        try:
            return directory.counts(service.tables)
        except StoreUnavailable:  # the other metrics matter most just then
            return {}

    stored = metrics.GameCounts(count_games)

    @blueprint.get("/healthz")
    @shed_as("probe")
    def healthz() -> dict[str, str]:
        return {"status": "alive"}

    @blueprint.get("/readyz")
    @shed_as("probe")
    def readyz() -> dict[str, str]:
        if service.live.is_draining:
            raise Overloaded("draining")
        service.startup_check.require()
        if not service.redis_is_ready():
            raise StoreUnavailable
        return {"status": "ready"}

    @blueprint.get("/metrics")
    @shed_as("probe")
    def scrape() -> Response:
        if not _may_scrape(service.metrics_port):
            raise NotFound
        return Response(generate_latest(registry) + generate_latest(stored), content_type=CONTENT_TYPE_LATEST)

    @blueprint.get("/docs/assets/<name>")
    def swagger_ui(name: str) -> Response:
        return send_from_directory(str(files("flask_swagger_ui") / "dist"), name)

    @blueprint.get("/")
    @blueprint.get("/web/<path:name>")
    def browser_table(name: str = "index.html") -> Response:
        if not service.web_table:
            raise NotFound
        response = send_from_directory(str(files("spades") / "browser"), name)
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    return blueprint


def _may_scrape(metrics_port: int | None) -> bool:
    if metrics_port:
        # The port that was listened on; the Host header has no say in it.
        return bool(request.environ["SERVER_PORT"] == str(metrics_port))
    # Whichever proxies are trusted: a request that passed through any public address is a stranger's.
    return is_local(address_of(request.environ, LOCAL_NETWORKS))
