import json
import signal
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.cards import cards_in
from tests.support.client import BOT, Client, ok, refused, simple_move
from tests.support.processes import SPADES, RedisServer, Spades, eventually, free_port
from tests.support.receiver import SECRET, Receiver
from tests.support.sockets import bare_socket
from tests.support.threaded_server import ThreadedServer

pytestmark = pytest.mark.slow

KEY_NAME, KEY = "studio-name", "the-api-key-0123456789"
PLAYER = {"kind": "human", "name": "Wilhelmina", "external_id": "her-account", "entropy": "her-own-dice"}
HTTP, SOCKET, UNSAMPLED, PARENT = "a" * 32, "b" * 32, "c" * 32, "d" * 16


class Collector(ThreadedServer):
    def __init__(self):
        super().__init__(_Export)
        self.bodies, self.spans = [], []

    def named(self, name):
        return [span for span in self.spans if span.name == name]

    def parts_of(self, whole):
        return [span for span in self.spans if span.parent == whole.id]


class _Export(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/v1/traces"
        self.server.bodies.append(body := self.rfile.read(int(self.headers["Content-Length"])))
        for batch in ExportTraceServiceRequest.FromString(body).resource_spans:
            service = _facts(batch.resource)["service.name"]
            self.server.spans += [_read(span, service) for scope in batch.scope_spans for span in scope.spans]
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


def _facts(holder):
    return {each.key: each.value.string_value or each.value.int_value for each in holder.attributes}


def _read(span, service):
    assert not (span.events or span.links or span.status.message or span.trace_state)
    ids = {"trace": span.trace_id.hex(), "id": span.span_id.hex(), "parent": span.parent_span_id.hex()}
    times = {"start": span.start_time_unix_nano, "end": span.end_time_unix_nano}
    has_failed = span.status.code == span.status.STATUS_CODE_ERROR
    return SimpleNamespace(
        name=span.name, service=service, facts=_facts(span), has_failed=has_failed, **ids, **times
    )


def following(trace, flags="01"):
    return {"traceparent": f"00-{trace}-{PARENT}-{flags}", "tracestate": "who=Wilhelmina"}


@pytest.fixture(scope="module")
def traced(tmp_path_factory):
    """A hand through both doors, with a refusal, a stall and an outage. Then the processes stop."""
    folder = tmp_path_factory.mktemp("traced")
    with ExitStack() as stack:
        collector, receiver, redis = map(stack.enter_context, (Collector(), Receiver(), RedisServer(folder)))
        settings = {"redis_url": redis.url, "api_keys": f"{KEY_NAME}:{KEY}"}
        settings |= {"webhook_url": f"{KEY_NAME}:{receiver.url}", "webhook_secret": SECRET}
        settings["OTEL_EXPORTER_OTLP_ENDPOINT"] = collector.url
        api = stack.enter_context(Spades("api", folder / "api", "--workers", 2, **settings))
        worker = stack.enter_context(
            Spades("worker", folder / "worker", **settings, OTEL_SERVICE_NAME="bots")
        )
        http = stack.enter_context(Client(api.ready().url))

        game = http.create([PLAYER, BOT, BOT, BOT], KEY, rules={"max_hands": 1})
        game.own_turn()
        ok(game.post("/bids", {"bid": 3}, key="her-own-key", headers=following(HTTP)))
        ok(game.get("/hands", headers=following(UNSAMPLED, "00")))
        ok(game.get("/record", headers={"traceparent": "Wilhelmina"}))
        refused(http.get("/v1/Wilhelmina"), 404, "not_found")
        with bare_socket(http, game.path + "/socket", additional_headers=following(SOCKET)) as socket:
            socket.send("hello", token=game.tokens[0])
            hand = game.own_turn()["hand"]
            assert (
                socket.ask("play", id="her-own-key-0", card=hand[0], expected_version=0)["type"] == "problem"
            )
            while (view := game.own_turn())["status"] != "finished":
                assert socket.ask("play", id=f"her-own-key-{view['version']}", **simple_move(view))["version"]
            eventually(lambda: "game_finished" in [each["type"] for each in receiver.of(game.id)])

            for process in api.family():
                process.suspend()
            socket.send("signal", id="late", code="hello")
            late = stack.enter_context(closing(HTTPConnection("127.0.0.1", api.port)))
            late.request("GET", "/v1/presets")
            time.sleep(0.5)
            for process in api.family():
                process.resume()
            socket.next("done", "problem")
            late.getresponse().read()

        redis.kill()
        refused(game.get("/events"), 503, "store_unavailable")
        # What is still in a batch is sent on the way out.
        assert (api.stop(), worker.stop(signal.SIGINT)) == (0, 0)
        assert "Traceback" not in api.output + worker.output
        secrets = [
            KEY,
            KEY_NAME,
            SECRET,
            receiver.url,
            view["seed"],
            "her-own-key",
            game.tokens[0],
            game.host,
        ]
        return SimpleNamespace(collector=collector, receiver=receiver, game=game, secrets=secrets)


def test_a_request_is_part_of_its_callers_trace_and_shows_deciding_and_redis(traced):
    (bid,) = traced.collector.named("POST /v1/games/{game_id}/bids")
    assert (bid.trace, bid.parent, bid.service, bid.has_failed) == (HTTP, PARENT, "spades", False)
    assert (bid.facts["http.response.status_code"], bid.facts["spades.game_id"]) == (200, traced.game.id)
    parts = traced.collector.parts_of(bid)
    assert {"decide", "redis"} <= {part.name for part in parts}
    assert all(bid.start <= part.start <= part.end <= bid.end for part in parts)


def test_a_sockets_messages_are_part_of_its_handshakes_trace(traced):
    stale, *plays = sorted(traced.collector.named("socket play"), key=lambda span: span.start)
    assert (stale.facts["spades.code"], stale.has_failed) == ("stale_version", False)
    assert len(plays) == 13
    for play in plays:
        assert (play.trace, play.parent) == (SOCKET, PARENT)
        assert {"decide", "redis"} <= {part.name for part in traced.collector.parts_of(play)}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says how long bytes lay unread")
@pytest.mark.parametrize("name", ["socket signal", "GET /v1/presets"])
def test_the_time_that_a_call_lay_unread_is_its_first_part(traced, name):
    (late,) = traced.collector.named(name)
    (queue,) = (part for part in traced.collector.parts_of(late) if part.name == "queue")
    assert queue.start == late.start
    assert queue.end - queue.start > 0.4e9


def test_a_bots_thinking_and_a_webhook_are_parts_of_a_workers_jobs(traced):
    jobs = {span.id: span for span in traced.collector.spans if span.name.startswith("job ")}
    thoughts, webhooks = traced.collector.named("think"), traced.collector.named("webhook")
    assert len(thoughts) >= 3 * 14
    assert {(each.service, each.facts["spades.level"]) for each in thoughts} == {("bots", "normal")}
    assert {jobs[each.parent].name for each in webhooks} == {"job outbox"}
    assert {f"00-{each.trace}-{each.id}" for each in webhooks} == {
        each.rpartition("-")[0] for each in traced.receiver.traceparents
    }


def test_an_outage_marks_the_request_and_its_call_to_redis(traced):
    (failed,) = traced.collector.named("GET /v1/games/{game_id}/events")
    assert (failed.has_failed, failed.facts["spades.code"]) == (True, "store_unavailable")
    (call,) = (part for part in traced.collector.parts_of(failed) if part.name == "redis")
    assert (call.has_failed, call.facts["error.type"]) == (True, "connection")


def test_probes_background_work_and_unsampled_calls_make_no_spans(traced):
    spans = traced.collector.spans
    assert not [span for span in spans if span.trace == UNSAMPLED or "readyz" in span.name]
    assert all(span.parent for span in traced.collector.named("redis"))
    (garbled,) = traced.collector.named("GET /v1/games/{game_id}/record")
    assert not garbled.parent


def test_no_span_holds_a_credential_a_name_or_a_card(traced):
    sent = b"".join(traced.collector.bodies)
    assert traced.game.id.encode() in sent
    for secret in (*traced.secrets, PLAYER["name"], PLAYER["external_id"], PLAYER["entropy"]):
        assert secret.encode() not in sent
    texts = json.dumps([(span.name, span.facts) for span in traced.collector.spans])
    assert not cards_in(texts)
    assert {key.removeprefix("spades.") for span in traced.collector.spans for key in span.facts} == {
        *("http.request.method", "http.route", "http.response.status_code", "error.type"),
        *("request_id", "game_id", "job_id", "code", "level"),
    }


WITHOUT_THE_EXTRA = "import sys; sys.modules['opentelemetry'] = None; import spades.cli.__main__"


@pytest.mark.parametrize(
    ("program", "settings", "says"),
    [
        ([sys.executable, "-c", WITHOUT_THE_EXTRA], {}, "tracing is off: install"),
        (SPADES, {"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, "must be http/protobuf"),
        (SPADES, {"OTEL_BSP_MAX_QUEUE_SIZE": 0}, "tracing is off: max_queue_size"),
        (SPADES, {"OTEL_BSP_SCHEDULE_DELAY": 10, "OTEL_EXPORTER_OTLP_TIMEOUT": 0.1}, "Failed to export"),
    ],
    ids=["no extra", "grpc", "a wrong setting", "no collector"],
)
def test_play_goes_on_when_spans_cannot_be_sent(tmp_path, program, settings, says):
    settings = settings | {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    with (
        RedisServer(tmp_path / "redis") as redis,
        Spades("api", tmp_path, program=program, redis_url=redis.url, **settings) as api,
        Client(api.ready().url) as http,
    ):
        game = http.create()
        eventually(lambda: says in api.output)
        game.step()


@pytest.mark.parametrize("sampler", ["traceidratio", "parentbased_traceidratio"])
def test_no_caller_can_choose_to_be_traced_more_than_the_sampler_says(redis, tmp_path, sampler):
    """The lowest trace id is one that a ratio always takes."""
    with Collector() as collector:
        settings = {"OTEL_TRACES_SAMPLER": sampler, "OTEL_TRACES_SAMPLER_ARG": 0.25}
        settings |= {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "redis_url": redis.url}
        with Spades("api", tmp_path, **settings) as api, Client(api.ready().url) as http:
            for _ in range(200):
                ok(http.post("/v1/games", headers=following(f"{1:032}")), 201)
            api.stop()
        traced = collector.named("POST /v1/games")
        # Outside these bounds once in far more than a billion runs.
        assert 10 < len(traced) < 100
        assert all(span.parent == PARENT and collector.parts_of(span) for span in traced)
