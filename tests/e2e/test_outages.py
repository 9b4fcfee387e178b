import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.times import milliseconds
from tests.support.client import BOT, HUMAN, Client, ok, refused
from tests.support.processes import Spades, eventually


@pytest.mark.parametrize("outage", ["down", "stalled"])
def test_with_redis_out_calls_get_503_and_then_recover(fleet, outage):
    game = fleet.one.create([HUMAN, BOT, BOT, BOT])
    calls = [
        lambda: game.post("/bids", {"bid": 3}, key="k"),
        lambda: game.get("/view?wait=30"),
        lambda: fleet.other.post("/v1/games"),
        lambda: fleet.other.get("/readyz"),
    ]
    fleet.redis.kill() if outage == "down" else fleet.redis.popen.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(len(calls)) as threads:
            for answer in threads.map(lambda call: call(), calls):
                refused(answer, 503, "store_unavailable")
        ok(fleet.one.get("/healthz"))
    finally:
        fleet.redis.start() if outage == "down" else fleet.redis.popen.send_signal(signal.SIGCONT)
    ok(game.post("/bids", {"bid": 3}, key="k"))
    assert game.own_turn()["status"] == "playing"
    assert [event["type"] for event in game.events()].count("bid_made") == 4


def test_a_replica_starts_without_redis_and_is_ready_once_it_answers(redis, tmp_path):
    redis.kill()
    with Spades("api", tmp_path / "api", redis_url=redis.url) as api, Client(api.url) as http:
        eventually(lambda: http.get("/healthz").is_success)
        refused(http.get("/readyz"), 503, "store_unavailable")
        redis.start()
        assert http.create().step()["turn"] == 1


def test_a_worker_killed_in_the_middle_of_a_turn_stalls_no_game(fleet):
    games = []

    def frozen_with_a_claim():
        """Tried on one new game after another, until the worker is caught in the act."""
        games.append(game := fleet.one.create([BOT] * 4, rules={"max_hands": 1}))
        fleet.worker.popen.send_signal(signal.SIGSTOP)
        due = fleet.redis.client.zscore(KEYS[partition_of(game.id)].queue("idle"), game.id)
        last_moved = milliseconds(datetime.fromisoformat(game.events()[-1]["at"]))
        if last_moved < due < last_moved + 86_400_000:  # neither a bot's turn nor the expiry, but a lease
            return True
        return fleet.worker.popen.send_signal(signal.SIGCONT)

    eventually(frozen_with_a_claim)
    fleet.worker.kill()
    fleet.worker.start()
    for game in games:
        result = eventually(lambda game=game: game.table().get("result"))
        assert [player["bot_moves"] for player in result["players"]] == [14] * 4
