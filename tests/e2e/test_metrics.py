import json
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import BOT, HUMAN, Client, ok
from tests.support.processes import Spades, eventually, free_port
from tests.support.sockets import socket_to

pytestmark = pytest.mark.slow


def total(http, name, **labels):
    samples = [
        sample
        for family in text_string_to_metric_families(http.get("/metrics").text)
        for sample in family.samples
    ]
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def test_metrics_add_up_across_processes_on_a_port_of_their_own(tmp_path):
    port, closing = free_port(), {"Connection": "close"}
    with ExitStack() as stack:
        spades = stack.enter_context(Spades("serve", tmp_path, "--workers", "2", metrics_port=port))
        http, private = (
            stack.enter_context(Client(url)) for url in (spades.ready().url, f"http://127.0.0.1:{port}")
        )
        assert http.get("/metrics", headers={"Host": f"127.0.0.1:{port}"}).status_code == 404

        games = [http.create([HUMAN, BOT, BOT, BOT]) for _ in range(10)]
        for game in games:
            for _ in range(2):
                ok(game.post("/bids", {"bid": 3}, key="k", headers=closing))
        eventually(lambda: total(private, "spades_moves_total", by="bot") == 30)
        assert total(private, "spades_moves_total", by="human") == 10
        assert total(private, "spades_requests_total", route="/v1/games/{game_id}/bids", status="200") == 20
        # A turn is thought about again if its lease runs out first.
        assert 30 <= total(private, "spades_bot_thinking_seconds_count", level="normal") < 60
        assert total(private, "spades_worker_swept_timestamp_seconds") > 0

        for game in games[:4]:
            stack.enter_context(http.stream(game.path + "/stream", game.host))
        assert total(private, "spades_open_streams") == 4
        (api,) = [part for part in spades.family()[0].children() if "api" in part.cmdline()]
        for process in api.children():
            process.kill()
        eventually(lambda: total(private, "spades_open_streams") == 0)
        assert total(private, "spades_moves_total", by="human") == 10


def test_queueing_a_sockets_moves_and_the_bytes_sent_are_measured(redis, tmp_path):
    with (
        Spades("api", tmp_path, redis_url=redis.url, compression="off") as api,
        Client(api.ready().url) as http,
        socket_to(http, game := http.create(), 0) as socket,
    ):
        queued = total(http, "spades_queue_seconds_count")
        assert [socket.ask("bid", id=key, bid=3)["type"] for key in "ab"] == ["done", "problem"]
        # The scrape is a request too.
        assert total(http, "spades_queue_seconds_count") == queued + 3
        assert total(http, "spades_socket_move_seconds_count") == 1

        heard = sum(len(json.dumps(each, separators=(",", ":"))) for each in socket.heard)
        assert heard < total(http, "spades_sent_bytes_total", protocol="websocket") < heard + 1000
        sent = total(http, "spades_sent_bytes_total", protocol="http")
        spec = http.get("/openapi.json").content
        assert len(spec) < total(http, "spades_sent_bytes_total", protocol="http") - sent < 1.5 * len(spec)
        assert game.view()["turn"] == 1
