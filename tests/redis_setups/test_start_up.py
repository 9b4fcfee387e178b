"""Warnings at start, and secrets from files."""

import json

import pytest

from tests.faults.plain_worker import PLAIN_WORKER
from tests.faults.receiver import Receiver
from tests.faults.setups import HOST, Node
from tests.redis_setups.service import service
from tests.support.client import Client, refused
from tests.support.processes import Spades, eventually

pytestmark = pytest.mark.slow

DURABLE = "appendonly yes\nappendfsync always\n"


def risks(node, **settings):
    with service(f"redis://{HOST}:{node.port}", **settings) as client:
        return list(client.store.server.risks())


@pytest.mark.parametrize(
    "config",
    [
        DURABLE,
        'appendonly yes\nrename-command CONFIG ""',
        "appendonly yes\nuser default on nopass ~* &* +@all -config",
    ],
)
def test_a_redis_that_keeps_its_data_or_will_not_say_gets_no_warning(tmp_path, capfd, config):
    with Node(tmp_path, config) as node:
        assert risks(node) == []
    assert "store_unavailable" not in "".join(capfd.readouterr())


@pytest.mark.parametrize("first", ["Redis", "the API"])
def test_nothing_is_served_on_a_redis_that_may_evict_games_until_that_is_mended(tmp_path, first):
    with Node(tmp_path, DURABLE + "maxmemory-policy allkeys-lru") as node:
        if first == "the API":
            node.kill()
        with Spades("api", tmp_path, redis_url=f"redis://{HOST}:{node.port}") as api, Client(api.url) as http:
            eventually(lambda: http.get("/healthz").is_success)
            if first == "the API":
                node.start()
            for answer in (http.post("/v1/games"), http.get("/readyz")):
                assert "noeviction" in refused(answer, 503, "misconfigured")["detail"]
            assert (api.output.count("set it to noeviction"), node.client.keys("*:game:*")) == (1, [])
            node.client.config_set("maxmemory-policy", "noeviction")
            api.ready()
            http.create()


@pytest.mark.parametrize(
    ("config", "min_replicas", "advice"),
    [
        ("appendonly yes\nappendfsync everysec", 0, "set appendfsync always"),
        (DURABLE + "maxmemory-policy volatile-ttl", 0, "set noeviction"),
        ("appendonly no", 0, "set appendonly yes"),
        (DURABLE, 1, "every move gets 503"),
    ],
)
def test_each_risky_setting_gets_its_own_warning(tmp_path, config, min_replicas, advice):
    with Node(tmp_path, config) as node:
        (risk,) = risks(node, redis_min_replicas=min_replicas)
    assert advice in risk


def test_waiting_for_only_some_replicas_gets_a_warning(tmp_path):
    with Node(tmp_path, DURABLE + "repl-diskless-sync-delay 0") as master:
        following = f"replicaof {HOST} {master.port}"
        with Node(tmp_path, following), Node(tmp_path, following):
            eventually(lambda: master.replicas_online() == 2)
            (risk,) = risks(master, redis_min_replicas=1)
            assert "set SPADES_REDIS_MIN_REPLICAS to 2" in risk
            assert risks(master, redis_min_replicas=2) == []


def test_a_service_that_starts_before_its_redis_warns_once_redis_answers(tmp_path):
    with Node(tmp_path, "appendonly no") as node:
        node.kill()
        with Spades("api", tmp_path, "--workers", 1, redis_url=f"redis://{HOST}:{node.port}") as api:
            eventually(lambda: "store_unavailable" in api.output)
            node.start()
            eventually(lambda: "risky_redis" in api.output)
            (warning,) = (json.loads(line) for line in api.output.splitlines() if "risky_redis" in line)
    assert warning["level"] == "warning"
    assert "appendonly" in warning["message"]


def test_every_secret_can_come_from_a_file_and_none_reaches_the_log(tmp_path):
    with Node(tmp_path, "appendonly yes", password="redis-password") as node, Receiver() as receiver:
        secrets = {
            "redis_url": f"redis://:redis-password@{HOST}:{node.port}",
            "secret_key": "s" * 32,
            "api_keys": "app:" + "k" * 32,
            "webhook_url": receiver.url + "secret-path",
            "webhook_secret": receiver.secret,
        }
        for name, value in secrets.items():
            (tmp_path / name).write_text(value + "\n")
        files = {f"{name}_file": tmp_path / name for name in secrets}
        with (
            Spades("api", tmp_path, "--workers", 1, **files) as spades,
            Spades("worker", tmp_path, program=PLAIN_WORKER, **files),
            Client(spades.ready().url) as client,
        ):
            refused(client.post("/v1/games"), 401, "unauthorized")
            game = client.create(token="k" * 32)
            assert eventually(lambda: receiver.accepted)[0].game_id == game.id
        with service(secrets["redis_url"], secret_key="s" * 32) as with_the_same_key:
            assert with_the_same_key.get(game.path, game.host).is_success
    for secret in ("redis-password", "s" * 32, "k" * 32, "secret-path", receiver.secret):
        assert secret not in spades.output
