"""Cluster: three masters, whose slots move."""

import pytest

from spades.store.ids import partition_of
from tests.faults import setups
from tests.faults.setups import HOST, Cluster, Node
from tests.redis_setups.service import answered, service, turn_comes_back
from tests.support.client import BOT, HUMAN, ok, refused
from tests.support.processes import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.slow

SEATS = [HUMAN, BOT, BOT, BOT]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), replicas=0) as setup:
        # Nothing can fail over here, so a node that a busy machine holds up must not count as down.
        for node in setup.nodes:
            node.client.config_set("cluster-node-timeout", 1000 * PATIENCE_SECONDS)
        yield setup


@pytest.fixture(scope="module")
def client(cluster):
    with service(cluster.url, with_worker=True, api_keys="app:key", allow_anonymous="true") as client:
        yield client


def test_games_spread_over_every_master_and_are_listed_together(cluster, client):
    made = {client.create(token="key").id for _ in range(45)}
    assert {game["id"] for game in ok(client.get("/v1/games", "key"))["games"]} == made
    assert {cluster.master_of(partition_of(game_id)) for game_id in made} == set(cluster.nodes)


def test_a_stream_and_bots_follow_their_game_to_another_master(cluster, client):
    game = client.create(SEATS)
    # A second replica, which hears of each move only through Redis.
    with service(cluster.url) as other, other.stream(game.path + "/stream", game.tokens[0]) as updates:
        first = next(updates)["id"]
        cluster.begin_move(partition_of(game.id))()
        new_master = cluster.master_of(partition_of(game.id))
        eventually(lambda: new_master.ask("PUBSUB", "SHARDCHANNELS", f"*{game.id}"))
        ok(answered(lambda: game.post("/bids", {"bid": 3}, key="bid")))
        last, seen = turn_comes_back(game, first)["version"], []
        while len(seen) < last - first:
            seen += [event["version"] for event in next(updates)["events"]]
    assert seen == list(range(first + 1, last + 1))


def test_a_move_gets_503_while_its_slot_is_moving_and_is_made_once_after(cluster, client):
    game = client.create()
    finish = cluster.begin_move(partition_of(game.id))
    try:
        refused(game.post("/bids", {"bid": 3}, key="bid"), 503, "store_unavailable")
    finally:
        finish()
    ok(answered(lambda: game.post("/bids", {"bid": 3}, key="bid")))
    assert [event["type"] for event in game.events()].count("bid_made") == 1


def test_a_slot_that_stays_half_moved_does_not_stop_its_neighbours_games(cluster, client):
    game = client.create([BOT, HUMAN, BOT, BOT], bot_delay_ms=3100)
    own = partition_of(game.id)
    master = cluster.master_of(own)
    finish = cluster.begin_move(next(n for n in range(64) if n != own and cluster.master_of(n) is master))
    try:
        eventually(lambda: game.view(1)["turn"] == 1)
    finally:
        finish()


def test_a_plain_url_to_a_cluster_gives_503_for_other_masters_games_and_says_why(cluster, client, capfd):
    game = client.create()
    elsewhere = next(node for node in cluster.nodes if node is not cluster.master_of(partition_of(game.id)))
    with service(f"redis://{HOST}:{elsewhere.port}", wait=False) as plain:
        refused(plain.get(game.path, game.host), 503, "store_unavailable")
        assert any("redis+cluster://" in risk for risk in plain.store.server.risks())


def test_with_one_master_down_the_games_of_the_others_go_on(cluster):
    seed = cluster.nodes[0]
    with service(f"redis+cluster://{HOST}:{seed.port}") as client:
        game = eventually(
            lambda: cluster.master_of(partition_of((new := client.create()).id)) is not seed and new
        )
        seed.kill()
        try:
            assert game.step()["version"] == 3
            ok(client.get("/readyz"))
        finally:
            seed.start()
            cluster.settle()


def test_discovery_leaves_a_node_that_is_cut_off_from_the_cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(Node, "program", "valkey-server")  # only it can drop all its bus's packets
    monkeypatch.setattr(setups, "_CLUSTER_NODE", setups._CLUSTER_NODE + "enable-debug-command yes\n")
    with Cluster(tmp_path) as cluster, service(f"redis+cluster://{HOST}:{cluster.nodes[0].port}") as client:
        asked, heir = cluster.nodes[0], cluster.nodes[3]
        game = eventually(
            lambda: cluster.master_of(partition_of((new := client.create()).id)) is asked and new
        )
        eventually(lambda: heir.client.keys(f"*{game.id}"))
        asked.ask("DEBUG", "DROP-CLUSTER-PACKET-FILTER", -2)
        eventually(lambda: heir.is_master() and b"state:fail" in asked.ask("CLUSTER", "INFO"))
        ok(answered(lambda: game.post("/bids", {"bid": 3}, key="bid")))
