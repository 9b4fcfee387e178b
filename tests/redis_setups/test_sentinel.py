"""Sentinel, with one password for the data and another for the Sentinels."""

from functools import partial

import pytest

from tests.faults.faults import frozen
from tests.faults.setups import HOST, Node, Sentinel
from tests.redis_setups.service import answered, service, turn_comes_back
from tests.support.client import BOT, HUMAN, Game, ok, refused
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sentinel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentinel")
    with Sentinel(folder, replicas=1, password="for-data", sentinel_password="for-sentinels") as setup:
        yield setup


def test_a_game_its_stream_and_its_bots_carry_on_across_a_failover(sentinel):
    with service(sentinel.url, with_worker=True, redis_min_replicas=1) as client:
        create = partial(client.post, "/v1/games", {"seats": [HUMAN, BOT, BOT, BOT]}, key="k" * 16)
        game, before = Game(client, ok(answered(create), 201)), sentinel.masters()
        with client.stream(game.path + "/stream", game.tokens[0]) as updates:
            first = next(updates)["id"]
            sentinel.force_failover()
            sentinel.settle()
            assert sentinel.masters() != before
            ok(answered(lambda: game.post("/bids", {"bid": 3}, key="bid")))
            last, seen = turn_comes_back(game, first)["version"], []
            while len(seen) < last - first:
                seen += [event["version"] for event in next(updates)["events"]]
    assert seen == list(range(first + 1, last + 1))


def test_a_sentinel_user_needs_one_command_and_the_url_can_name_a_database(sentinel):
    for each in sentinel.sentinels:
        each.ask("ACL", "SETUSER", "finder", "on", ">finds", "+sentinel|get-master-addr-by-name")
    url = sentinel.url.partition("?")[0] + "/2?sentinel_username=finder&sentinel_password=finds"
    with service(url) as client:
        ok(answered(lambda: client.post("/v1/games")), 201)
    assert "db2" in sentinel.masters()[0].client.info("keyspace")


def test_the_master_is_found_while_the_first_sentinel_is_silent(sentinel):
    with frozen(sentinel.sentinels[0]), service(sentinel.url) as client:
        ok(answered(lambda: client.post("/v1/games")), 201)


@pytest.mark.parametrize(
    ("right", "wrong", "logged"),
    [
        ("for-sentinels", "guess", "invalid username-password pair"),
        ("/games", "/chess", "no master named chess"),
    ],
)
def test_a_mistake_in_the_url_gives_503_and_a_log_line_that_names_it(sentinel, capfd, right, wrong, logged):
    output = []
    with service(sentinel.url.replace(right, wrong), wait=False) as client:
        refused(client.post("/v1/games"), 503, "store_unavailable")
        eventually(lambda: output.extend(capfd.readouterr()) or logged in "".join(output))
    assert not any(password in "".join(output) for password in ("for-data", "for-sentinels", "guess"))


@pytest.mark.parametrize("role_is_allowed", [True, False])
def test_a_sentinel_that_names_a_replica_is_passed_over(tmp_path, role_is_allowed):
    def sentinel_of(node):
        return Node(tmp_path, f"sentinel monitor games {HOST} {node.port} 2", "--sentinel")

    rule = "user default on nopass ~* &* +@all" + ("" if role_is_allowed else " -role")
    with (
        Node(tmp_path, rule) as old,
        Node(tmp_path, rule) as new,
        sentinel_of(old) as stale,
        sentinel_of(new) as fresh,
    ):
        old.ask("REPLICAOF", HOST, new.port)
        with service(f"redis+sentinel://{HOST}:{stale.port},{HOST}:{fresh.port}/games") as client:
            assert new.client.keys(f"*{client.create().id}")
        assert ("errorstat_READONLY" in old.client.info("errorstats")) != role_is_allowed
