import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from tests.support.client import BOT, HUMAN, Client, ok, refused
from tests.support.processes import Spades, eventually


@pytest.mark.parametrize("outage", ["down", "stalled"])
def test_with_redis_out_calls_get_503_within_two_seconds_and_then_recover(fleet, outage):
    game = fleet.one.create([HUMAN, BOT, BOT, BOT])
    calls = [
        lambda: game.post("/bids", {"bid": 3}, key="k", timeout=2),
        lambda: game.get("/view?wait=30", timeout=2),
        lambda: fleet.other.post("/v1/games", timeout=2),
        lambda: fleet.other.get("/readyz", timeout=2),
    ]
    fleet.redis.kill() if outage == "down" else fleet.redis.popen.send_signal(signal.SIGSTOP)
    try:
        with ThreadPoolExecutor(len(calls)) as pool:
            for answer in pool.map(lambda call: call(), calls):
                refused(answer, 503, "store_unavailable")
        ok(fleet.one.get("/healthz"))
    finally:
        fleet.redis.start() if outage == "down" else fleet.redis.popen.send_signal(signal.SIGCONT)
    ok(game.post("/bids", {"bid": 3}, key="k"))
    assert ok(game.get("/view?wait=30"))["status"] == "playing"
    assert [event["type"] for event in game.events()].count("bid_made") == 4


def test_a_replica_starts_without_redis_and_is_ready_once_it_answers(redis, tmp_path):
    redis.kill()
    with Spades("api", tmp_path / "api", redis_url=redis.url) as api, Client(api.url) as http:
        eventually(lambda: http.get("/healthz").is_success)
        refused(http.get("/readyz"), 503, "store_unavailable")
        redis.start()
        assert http.create().step()["turn"] == 1


def test_a_worker_killed_in_the_middle_of_a_turn_stalls_no_game(fleet):
    games = [fleet.one.create([BOT] * 4, rules={"max_hands": 3}) for _ in range(4)]

    def frozen_with_a_claim():
        fleet.worker.popen.send_signal(signal.SIGSTOP)
        seconds, microseconds = fleet.redis.client.time()
        now = seconds * 1000 + microseconds / 1000
        due = [
            fleet.redis.client.zscore(KEYS[partition_of(game.id)].queue("idle"), game.id) for game in games
        ]
        if any(now + 1000 < at < now + 60_000 for at in due):
            return True
        return fleet.worker.popen.send_signal(signal.SIGCONT)

    eventually(frozen_with_a_claim)
    fleet.worker.kill()
    fleet.worker.start()
    for game in games:
        result = eventually(lambda game=game: game.table().get("result"), 60)
        assert [player["bot_moves"] for player in result["players"]] == [14 * game.table()["hand_number"]] * 4
