"""The images that script/image has just built, on a read-only root."""

import os
import shutil

import httpx
import pytest

from deploy.checks.containers import USER_ID, Container, read_only, volume
from tests.support.client import CALLS, HUMAN, Client, ok, simple_move
from tests.support.processes import RedisServer, eventually

pytestmark = pytest.mark.timeout(900)

EXPERT = {"kind": "bot", "level": "expert"}
# numba then says whether it loads compiled code or saves it.
TELL_OF_COMPILING = {"NUMBA_DEBUG_CACHE": "1"}


def play_against_experts(http):
    eventually(lambda: http.get("/readyz").is_success)
    game = http.create((HUMAN, EXPERT, EXPERT, EXPERT), rules={"target_score": 300})
    while "result" not in (view := ok(game.get("/view?wait=30"))):
        if view["turn"] == view["seat"]:
            ok(game.post(CALLS[view["action"]], simple_move(view)))
    return game


def assert_confined(container, *writable):
    assert container.main_process.uids().effective == USER_ID
    find = r"find / -regex /\(proc\|sys\|dev\) -prune -o -type d -writable -prune -print"
    assert set(container.execute(*find.split()).stdout.split()) == set(writable)


def assert_the_expert_played(container):
    metrics = httpx.get(container.metrics_url).text
    assert 'spades_bot_thinking_seconds_count{level="expert"}' in metrics
    assert 'spades_bot_fallbacks_total{cause="error"}' not in metrics


def assert_nothing_was_compiled(container):
    assert "[cache] data loaded" in container.output
    assert "[cache] data saved" not in container.output


def test_the_service_image_plays_a_game_as_an_api_and_a_worker(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        read_only("spades-service") as image,
        Container(image, tmp_path, SPADES_REDIS_URL=redis.url) as api,
        Container(image, tmp_path, ["worker"], SPADES_REDIS_URL=redis.url, **TELL_OF_COMPILING) as worker,
        Client(api.url) as http,
    ):
        assert_confined(api.healthy(), "/tmp")
        assert_confined(worker.healthy(), "/tmp")
        play_against_experts(http)
        assert_the_expert_played(worker)
        assert [http.get(path).status_code for path in ("/", "/docs", "/metrics")] == [200, 200, 404]

        assert (api.stop(), worker.stop()) == (0, 0)
        assert not api.is_healthy()
        assert_nothing_was_compiled(worker)


def test_the_standalone_image_plays_a_game_and_has_it_after_a_restart_and_after_a_restore(tmp_path):
    data, restored = volume(tmp_path / "data"), volume(tmp_path / "restored")
    with read_only("spades-standalone") as image:
        with Container(image, tmp_path, data=data, **TELL_OF_COMPILING) as first, Client(first.url) as http:
            assert_confined(first.healthy(), "/tmp", "/data")
            game = play_against_experts(http)
            view = game.view()
            assert_the_expert_played(first)
            first.execute("redis-cli", "-s", "/data/redis.sock", "--rdb", "/data/backup.rdb")
            assert first.stop() == 0
            assert_nothing_was_compiled(first)

        os.chown(shutil.copy(data / "backup.rdb", restored / "appendonly.aof"), USER_ID, USER_ID)
        for folder in (data, restored):
            with Container(image, tmp_path, data=folder) as later, Client(later.healthy().url) as game.client:
                eventually(lambda: game.client.get("/readyz").is_success)
                assert game.view() == view
                assert later.stop() == 0
