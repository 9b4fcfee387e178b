from datetime import datetime, timedelta
from itertools import pairwise
from unittest.mock import patch

import pytest
from prometheus_client import REGISTRY

from spades.rules.moves import Bid
from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.store.redis import wakeups
from spades.table.jobs.follow_ups import WebhookRoute, jobs_after
from spades.table.play import turns
from spades.table.table import Commit
from spades.usecases.play import due
from spades.worker import sweeper, worker
from spades.worker.agenda import Agenda
from spades.worker.kinds import JobKind
from spades.worker.shares import Shares
from spades.worker.sweeper import Sweeper
from tests.support.app import agenda_of, queue_of
from tests.support.cards import NOW, new_table
from tests.support.client import BOT, HUMAN, OPEN, Game, ok
from tests.support.processes import eventually

URGENT_JOBS = JobKind(("urgent",), pytest.fail, 3_600_000, Shares())


def test_bots_play_a_whole_game_with_nobody_connected(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = app.create([BOT, {"kind": "bot", "level": "easy"}] * 2, rules={"max_hands": 2})
    result = eventually(lambda: game.table().get("result"))
    assert [player["bot_moves"] for player in result["players"]] == [28] * 4


def test_a_bot_waits_for_its_delay(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = app.create([BOT, BOT, HUMAN, BOT], bot_delay_ms=150)
    assert game.own_turn(2)["turn"] == 2
    dealt, first, second = (datetime.fromisoformat(event["at"]) for event in game.events()[1:])
    assert min(first - dealt, second - first) >= timedelta(milliseconds=150)


def test_quick_match_is_filled_with_bots_when_asked(redis, make_app, run_worker):
    app = make_app(redis.url)
    run_worker(app)
    game = Game(app, ok(app.post("/v1/quick-match", {"bots_after_seconds": 1}), 201))
    assert game.own_turn()["status"] == "bidding"


def test_a_lobby_expires_and_a_dealt_game_stays(redis, make_app, run_worker):
    app = make_app(redis.url, keep_lobby_seconds=1)
    run_worker(app)
    game, lonely = app.create(), app.create([HUMAN, OPEN, OPEN, OPEN])
    eventually(lambda: not redis.client.keys(f"*{lonely.id}*"))
    assert game.table()["status"] == "bidding"


def test_a_game_that_was_played_in_expires_at_its_new_time(redis, make_app):
    app = make_app(redis.url)
    game = app.create()
    queue = KEYS[partition_of(game.id)].queue("idle")
    first = redis.client.zscore(queue, game.id)
    eventually(lambda: app.store.games.now(game.id) > app.store.games.load(game.id).snapshot.table.created_at)
    game.step()
    table = app.store.games.load(game.id).snapshot.table
    assert redis.client.zscore(queue, game.id) == first < table.expires_at
    assert due.attend(app.tables, game.id, choose=None) + app.store.games.now(game.id) >= table.expires_at


def test_a_game_that_raises_is_backed_off_and_counted_and_the_others_go_on(
    redis, make_app, run_worker, monkeypatch
):
    def failures():
        return REGISTRY.get_sample_value("spades_due_failures_total", {"queue": "urgent"}) or 0

    day_ms = 86_400_000
    monkeypatch.setattr(worker, "BACK_OFF_MS", 2 * day_ms)
    app, before = make_app(redis.url), failures()
    monkeypatch.delattr("spades.bots.easy.choose")
    broken, sound = (app.create([first, HUMAN, BOT, BOT]) for first in (BOT | {"level": "easy"}, BOT))
    (queue, partition), tomorrow = queue_of(app, broken), app.store.games.now(broken.id) + day_ms
    run_worker(app)
    assert sound.own_turn(1)["turn"] == 1
    eventually(lambda: redis.client.zscore(KEYS[partition].queue(queue), broken.id) > tomorrow)
    assert failures() == before + 1


def test_a_claimed_game_is_left_to_its_worker_and_a_double_claim_moves_once(redis, make_app):
    app = make_app(redis.url)
    game, queues = app.create([BOT, HUMAN, BOT, BOT]), app.store.queues
    claims = [queues.claim(*queue_of(app, game), 3_600_000)[0] for _ in range(2)]
    assert (claims[0].job_id, claims[1]) == (game.id, None)
    app.attend(game)
    app.attend(game)
    assert game.table()["version"] == 3


def test_a_bot_thinks_once_for_a_position_whatever_else_changes_meanwhile(app, make_app):
    game, elsewhere, thoughts = app.create([BOT, HUMAN, BOT, BOT]), make_app(), []

    def choose(_, position):
        thoughts.append(position)
        ok(elsewhere.post(game.path + "/seats/1/token", token=game.tokens[1]))
        return Bid(3)

    due.attend(app.tables, game.id, choose)
    assert [event["type"] for event in game.events()[2:]] == ["token_reissued", "bid_made"]
    assert len(thoughts) == 1


def test_a_bots_move_is_dropped_if_its_player_comes_back_while_it_thinks(app):
    game = app.create()
    ok(app.call("PUT", game.path + "/autopilot", {"enabled": True}, game.tokens[0]))

    def choose(*_):
        ok(app.call("PUT", game.path + "/autopilot", {"enabled": False}, game.tokens[0]))
        return Bid(3)

    due.attend(app.tables, game.id, choose)
    assert game.table()["turn"] == 0


@pytest.mark.parametrize("key", [None, "k"])
def test_a_call_that_changes_nothing_writes_nothing_but_its_receipt(redis, make_app, key):
    app = make_app(redis.url)
    game = app.create([HUMAN, HUMAN, HUMAN, BOT])
    ok(game.post("/resign"))
    before = {name: redis.client.dump(name) for name in redis.client.scan_iter()}
    ok(game.autopilot(0, False))
    ok(game.post("/resign", key=key))
    after = {name: redis.client.dump(name) for name in redis.client.scan_iter()}
    assert [name.split(b":")[2] for name in after if after[name] != before.get(name)] == [b"moves"] * bool(
        key
    )


def test_a_call_that_seems_to_change_nothing_is_checked_against_redis(app, make_app):
    game = app.create()
    ok(make_app().call("PUT", game.path + "/autopilot", {"enabled": True}, game.tokens[0]))
    assert not ok(game.autopilot(0, False))["seats"][0]["autopilot"]
    assert game.happenings().count("autopilot_changed") == 2


def test_a_player_on_autopilot_goes_before_any_number_of_games_of_bots(redis, make_app):
    app = make_app(redis.url)
    games = [*(app.create([BOT] * 4) for _ in range(5)), app.create([HUMAN, BOT, BOT, BOT])]
    ok(games[-1].autopilot(0, True))
    assert next(agenda_of(app, "watched").leases()).job_id == games[-1].id


def test_the_quick_bots_between_two_turns_of_a_person_share_a_commit(app):
    game = app.create([BOT, BOT | {"level": "easy"}, BOT | {"level": "expert"}, HUMAN])
    slow = app.create([BOT, BOT, BOT, HUMAN], bot_delay_ms=60_000)
    assert [app.run_out(each)["turn"] for each in (game, game, slow)] == [2, 3, 1]
    game = app.create([BOT] * 4)
    app.attend(game)
    assert [event["by"] for event in game.events()[2:]] == ["bot"] * 6


@pytest.mark.parametrize("skill", [{"strength": 1}, {"strength": 8}, {"level": "expert"}])
def test_a_bot_that_waits_for_the_search_to_be_compiled_holds_up_no_time_out(
    redis, make_app, run_worker, skill
):
    app = make_app(redis.url)
    game = app.create([HUMAN, BOT | skill, BOT, BOT], turn_seconds=3600)
    app.let_pass(3610)
    app.beat()
    run_worker(app)  # whose search is never ready
    assert eventually(lambda: game.happenings()[2:]) == ["turn_timed_out", "bid_made"]


def test_a_wake_up_that_comes_before_redis_s_time_is_known_is_acted_on(redis, make_app):
    app = make_app(redis.url)
    game = app.create([BOT, HUMAN, BOT, BOT])
    agenda = Agenda(make_app(redis.url).store.queues, URGENT_JOBS)
    agenda.expect(queue_of(app, game), app.store.games.now(game.id))
    assert next(agenda.leases()).job_id == game.id


def test_an_idle_worker_sends_under_five_commands_a_second(redis, make_app, run_worker):
    def commands():
        stats = redis.client.info("commandstats")
        return sum(each["calls"] for name, each in stats.items() if name != "cmdstat_info")

    app = make_app(redis.url)
    for _ in range(20):
        app.create(turn_seconds=3600)
    sweeps, sweep = [], Sweeper.sweep

    def counted(self, is_spot_check=False):
        sweeps.append((is_spot_check, commands()))
        return sweep(self, is_spot_check)

    with patch.object(Sweeper, "sweep", counted), patch.object(sweeper, "SWEEP_SECONDS", 0.2):
        run_worker(app)
        eventually(lambda: len(sweeps) > 6 and all(is_spot_check for is_spot_check, _ in sweeps[-6:]))
    # The least, since the subscriber's ping comes into some.
    each_sweep = min(later - earlier for (_, earlier), (_, later) in pairwise(sweeps[-6:]))
    assert each_sweep / sweeper.SWEEP_SECONDS + 1 / wakeups._PING_SECONDS < 5


def test_a_lost_wake_up_is_found_by_a_sweep_and_then_all_queues_are_swept(redis, make_app):
    app = make_app(redis.url)
    game, agenda = app.create([BOT, HUMAN, BOT, BOT]), Agenda(app.store.queues, URGENT_JOBS)
    app.let_pass(60)
    watch = Sweeper(app.store, {"urgent": agenda})
    for _ in KEYS:
        watch.sweep(is_spot_check=True)
    assert (next(agenda.leases()).job_id, watch.full_sweeps_until > 0) == (game.id, True)


def test_a_deadline_that_is_only_put_off_needs_no_wake_up_and_any_other_does():
    def is_expected(before, after, at):
        return jobs_after(Commit(b"", at, before, after), lambda _: WebhookRoute())[-1].is_expected

    first = new_table(turn_seconds=60)
    second = turns.human_move(first, 0, Bid(3), NOW + 6000).table
    assert is_expected(first, second, NOW + 6000)
    # A writer whose clock is a little behind takes the deadline to be still ahead.
    assert not is_expected(first, turns.human_move(first, 0, Bid(3), NOW + 64_900).table, NOW + 64_900)
    assert not is_expected(first, turns.human_move(first, 0, Bid(3), NOW).table, NOW)
    assert not is_expected(None, first, NOW)
    # By then a worker has it, and looks again only when the lease is over.
    assert not is_expected(first, turns.bot_move(first, 0, Bid(3), NOW + 65_000).table, NOW + 65_000)
