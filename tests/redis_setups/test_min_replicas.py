"""SPADES_REDIS_MIN_REPLICAS, on a master with one replica."""

from functools import partial
from itertools import chain, repeat
from unittest.mock import patch

import pytest

from spades.store.formats import codec
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis.nodes import Nodes
from tests.faults.faults import frozen
from tests.faults.setups import HOST, Node
from tests.redis_setups.service import answered, service
from tests.support.client import HUMAN, Game, ok, refused
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def master(tmp_path):
    with Node(tmp_path, "repl-diskless-sync-delay 0") as node:
        yield node


@pytest.fixture
def replica(tmp_path, master):
    with Node(tmp_path, f"replicaof {HOST} {master.port}") as node:
        eventually(master.replicas_online)
        yield node


@pytest.fixture
def client(master, replica):
    with service(f"redis://{HOST}:{master.port}", redis_min_replicas=1) as client:
        yield client


def create(client):
    return Game(
        client, ok(answered(lambda: client.post("/v1/games", {"seats": [HUMAN] * 4}, key="k" * 16)), 201)
    )


def version_on(node, game):
    return codec.decode_table(node.client.get(KEYS[partition_of(game.id)].game(game.id))).version


def test_a_move_and_its_replay_get_503_until_the_replica_has_it(client, replica):
    game = create(client)
    bid = partial(game.post, "/bids", {"bid": 3}, key="bid")
    with frozen(replica):
        refused(bid(), 503, "store_unavailable")
        assert game.table()["seats"][0]["bid"] == 3
        refused(bid(), 503, "store_unavailable")
    replayed = answered(bid)
    assert replayed.headers["Idempotent-Replayed"] == "true"
    assert version_on(replica, game) == ok(replayed)["version"] == 3


def test_with_no_replica_every_change_gets_503_and_reads_still_work(client, replica):
    game = create(client)
    replica.kill()
    refused(client.post("/v1/games"), 503, "store_unavailable")
    refused(game.post("/bids", {"bid": 3}), 503, "store_unavailable")
    assert game.view()["id"] == game.id


def test_a_deposed_master_does_not_refuse_a_retry_that_its_successor_has_granted(client, replica):
    game = create(client)
    replica.ask("REPLICAOF", "NO", "ONE")
    second_bid = (game.path + "/bids", {"bid": 4}, game.tokens[1])
    with service(f"redis://{HOST}:{replica.port}") as up_to_date:
        ok(up_to_date.post(game.path + "/bids", {"bid": 3}, game.tokens[0]))
        ok(up_to_date.post(*second_bid, key="bid"))
    # As far as the old master knows, it is not yet that seat's turn.
    refused(client.post(*second_bid, key="bid"), 503, "store_unavailable")


@pytest.mark.parametrize("calls_before_the_switch", [1, 2])
@pytest.mark.parametrize("made_again", [False, True])
def test_a_replay_that_straddles_a_failover_neither_denies_the_game_nor_gives_one_that_is_lost(
    client, master, replica, tmp_path, calls_before_the_switch, made_again
):
    retry = {"path": "/v1/games", "key": "k" * 16}
    replica.ask("REPLICAOF", "NO", "ONE")
    refused(client.post(**retry), 503, "store_unavailable")
    with Node(tmp_path, f"replicaof {HOST} {replica.port}"):
        eventually(replica.replicas_online)
        if made_again:
            with service(f"redis://{HOST}:{replica.port}") as up_to_date:
                ok(up_to_date.post(**retry), 201)
        masters = chain([(HOST, master.port)] * calls_before_the_switch, repeat((HOST, replica.port)))
        with patch.object(Nodes, "master_of", side_effect=masters):
            created = ok(answered(lambda: client.post(**retry)), 201)
        assert (
            len(replica.client.keys("*:game:*"))
            == len(replica.client.keys(f"*:game:{created['game']['id']}"))
            == 1
        )


def test_a_refusal_is_still_given_while_the_replica_is_there(client):
    game = create(client)
    refused(answered(lambda: game.post("/bids", {"bid": 3}, seat=1, key="early")), 409, "not_your_turn")


def test_a_deposed_master_does_not_deny_a_game_that_only_its_successor_has(client, replica):
    replica.ask("REPLICAOF", "NO", "ONE")
    with service(f"redis://{HOST}:{replica.port}") as up_to_date:
        game = up_to_date.create()
    bid = client.post(game.path + "/bids", {"bid": 3}, game.tokens[0], key="bid")
    refused(bid, 503, "store_unavailable")
