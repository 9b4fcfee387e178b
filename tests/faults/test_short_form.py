"""The harness in small: every fault on a few games, and proof that each check can fail."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from spades.rules.events import BidMade, CardPlayed
from spades.table.events import ClockExtended, GamePaused, GameResumed, Logged, PauseAsked, TurnTimedOut
from spades.table.phases import Lobby
from spades.table.seat import Bot
from tests.faults import faults
from tests.faults.checks import Evidence, violations
from tests.faults.run import Plan, carry_out
from tests.faults.setups import Cluster, Sentinel, Standalone
from tests.faults.tables import PAUSED_TABLES, PLAIN_TABLES

pytestmark = pytest.mark.slow

SMALL = {"moves": 150, "clients": 6, "hands": 1, "apis": 2, "workers": 1}
ONE_API = SMALL | {"apis": 1}
PLANS = {
    # Violations are planted in this one's games, which all begin alike.
    "standalone": Plan(
        Standalone,
        [faults.kill_worker, faults.kill_api, faults.stall_redis, faults.restart_redis],
        **SMALL,
        tables=PLAIN_TABLES,
    ),
    "outages": Plan(
        Standalone,
        [
            faults.stop_every_api,
            faults.fill_redis,
            faults.cut_off_every_api,
            faults.cut_off_one,
            faults.overlap,
        ],
        **ONE_API,
    ),
    "sentinel": Plan(Sentinel, [faults.force_failover, faults.cut_off_master], **ONE_API),
    "cluster": Plan(Cluster, [faults.move_slots, faults.kill_master], **ONE_API),
    "nuisances": Plan(Standalone, faults.NUISANCES, **SMALL, nuisance_seconds=4),
    "pauses": Plan(
        Standalone,
        [faults.stop_every_api],
        **ONE_API | {"moves": 400, "clients": 3, "hands": 2},
        tables=PAUSED_TABLES,
    ),
    "planted": Plan(Standalone, [faults.plant_loss], **ONE_API),
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """They mostly wait on time-outs, so they go side by side."""
    with ThreadPoolExecutor(len(PLANS)) as pool:
        return {
            name: pool.submit(carry_out, plan, tmp_path_factory.mktemp(name)) for name, plan in PLANS.items()
        }


@pytest.fixture
def clean(runs):
    return runs["standalone"].result().evidence


@pytest.fixture
def game(clean):
    with_webhooks = [game for game in clean.stored.values() if game.table.setup.key_name]
    return max(with_webhooks, key=lambda game: len(clean.acknowledged[game.table.id]))


def kinds(evidence):
    return {violation.kind for violation in violations(evidence)}


def with_game(evidence, game):
    return evidence._replace(stored=evidence.stored | {game.table.id: game})


def only(game, **planted):
    """Planted times are not those of the run, so no other game may be judged by them."""
    return Evidence({}, {game.table.id: game}, frozenset(), [], **planted)


@pytest.mark.parametrize("name", ["standalone", "outages", "sentinel", "cluster", "nuisances", "pauses"])
def test_no_fault_loses_or_doubles_a_move_or_stops_a_game(runs, name):
    outcome = runs[name].result()
    assert violations(outcome.evidence) == []
    assert outcome.counts["acknowledged"] >= SMALL["moves"]
    assert outcome.counts["on sockets"] > 0


def test_a_pause_a_join_or_an_external_bots_move_that_is_lost_is_caught(runs):
    evidence = runs["pauses"].result().evidence
    tried = set()
    for game_id, moves in evidence.acknowledged.items():
        seats = evidence.stored[game_id].table.seats
        for place, (seat, value) in enumerate(moves):
            what = (
                "the key's pause"
                if seat is None
                else value
                if value in ("pause", "join")
                else seats[seat].external and "external"
            )
            if what and what not in tried:
                tried.add(what)
                told_twice = evidence.acknowledged | {game_id: moves[: place + 1] + moves[place:]}
                assert kinds(evidence._replace(acknowledged=told_twice)) == {"lost"}
    assert tried == {"the key's pause", "pause", "join", "external"}


def test_a_redis_that_comes_back_with_older_data_is_caught_losing_moves(runs):
    assert "lost" in kinds(runs["planted"].result().evidence)


def test_a_single_lost_move_is_caught(clean, game):
    moves = clean.acknowledged[game.table.id]
    told_twice = clean.acknowledged | {game.table.id: [moves[0], *moves]}
    assert [each.kind for each in violations(clean._replace(acknowledged=told_twice))] == ["lost"]


def test_a_lost_game_is_caught(clean, game):
    others = {game_id: each for game_id, each in clean.stored.items() if each is not game}
    assert kinds(clean._replace(stored=others)) == {"lost"}


def test_a_move_that_is_logged_twice_is_caught(clean, game):
    played = next(
        CardPlayed(*move, "player") for move in clean.acknowledged[game.table.id] if isinstance(move[1], str)
    )
    place = [logged.event for logged in game.log].index(played)
    doubled = game._replace(log=game.log[: place + 1] + game.log[place:])
    assert kinds(with_game(clean, doubled)) == {"doubled", "snapshot"}


def test_a_game_that_no_client_was_told_of_is_caught(clean, game):
    told = {game_id: moves for game_id, moves in clean.acknowledged.items() if game_id != game.table.id}
    assert kinds(clean._replace(acknowledged=told)) == {"doubled"}


def test_a_missing_webhook_is_caught(clean, game):
    for kind in ("turn_started", "game_finished"):
        hook = next(hook for hook in clean.hooks if (hook.game_id, hook.type) == (game.table.id, kind))
        assert [each.kind for each in violations(clean._replace(hooks=clean.hooks - {hook}))] == ["webhook"]


def test_a_snapshot_that_differs_from_its_log_is_caught(clean, game):
    table = game.table.with_seat(0, replace(game.table.seats[0], bot_moves=99))
    assert kinds(with_game(clean, game._replace(table=table))) == {"snapshot"}
    assert kinds(with_game(clean, game._replace(hands=[]))) == {"snapshot"}


@pytest.mark.parametrize(
    ("blackouts", "is_unfair"),
    [
        ([], False),
        ([(1000, 2000)], True),
        ([(1000, 1400), (1000, 1300), (1200, 1500)], False),
        ([(1200, 1501), (1000, 1400)], True),
        ([(2000, 2300), (-900, 300)], True),
        ([(-900, -100), (2600, 4000)], False),
    ],
)
def test_a_time_out_is_caught_if_blackouts_left_less_than_the_clock(game, blackouts, is_unfair):
    setup = replace(game.table.setup, turn_seconds=2)
    dealt = game.log[1]
    log = [*game.log[:2], Logged(3, dealt.at + 2500, TurnTimedOut(0))]
    timed_out = game._replace(table=replace(game.table, setup=setup), log=log)
    blackouts = [(dealt.at + start, dealt.at + end) for start, end in blackouts]
    assert ("timed_out" in kinds(only(timed_out, blackouts=blackouts))) == is_unfair


@pytest.mark.parametrize(("had_ms", "is_unfair"), [(4999, True), (5000, False)])
def test_a_time_out_is_caught_if_the_bank_was_not_spent(game, had_ms, is_unfair):
    setup = replace(game.table.setup, turn_seconds=2, bank_seconds=3)
    log = [*game.log[:2], Logged(3, game.log[1].at + had_ms, TurnTimedOut(0))]
    timed_out = game._replace(table=replace(game.table, setup=setup), log=log)
    assert ("timed_out" in kinds(only(timed_out))) == is_unfair


def planted(game, *timed_events, **setup):
    """The game as it was dealt, and then these events, each so many ms after the deal."""
    log = [Logged(version, game.log[1].at + ms, event) for version, (ms, event) in enumerate(timed_events, 3)]
    table = replace(game.table, setup=replace(game.table.setup, turn_seconds=2, **setup))
    return game._replace(table=table, log=[*game.log[:2], *log])


def wrong_times(game):
    return kinds(only(game, latest_ms=2000)) & {"timed_out", "outlived"}


@pytest.mark.parametrize("asked", [[], [(500, PauseAsked(0))]], ids=["by the key", "by the players"])
@pytest.mark.parametrize("bank_seconds", [None, 3])
@pytest.mark.parametrize(
    ("paused_ms", "had_ms", "wrong"),
    [
        (9000, 15_000, set()),
        (2000, 17_000, set()),
        (2000, 14_999, {"timed_out"}),
        (2000, 17_001, {"outlived"}),
        (9001, 15_000, {"outlived"}),
    ],
)
def test_a_pause_and_the_turn_after_it_are_held_to_their_times(
    game, asked, bank_seconds, paused_ms, had_ms, wrong
):
    pause = (500, GamePaused()), (500 + paused_ms, GameResumed())
    time_out = (500 + paused_ms + had_ms, TurnTimedOut(0))
    assert wrong_times(planted(game, *asked, *pause, time_out, bank_seconds=bank_seconds)) == wrong


@pytest.mark.parametrize(
    ("had_ms", "wrong"), [(1999, {"timed_out"}), (2000, set()), (9000, set()), (9001, {"outlived"})]
)
def test_an_external_bot_is_held_to_its_clock(game, had_ms, wrong):
    game = game._replace(table=game.table.with_seat(0, Bot(external=True)))
    assert wrong_times(planted(game, (had_ms, BidMade(0, 3, "bot")))) == wrong


@pytest.mark.parametrize("cause", ["none", "an earlier fault", "a fault", "its own failed call", "another's"])
def test_a_turn_that_outlives_its_clock_with_no_cause_is_caught(game, cause):
    at, path = game.log[1].at, f"/v1/games/{game.table.id}/bids"
    log = [*game.log[:2], Logged(3, at + 2500, ClockExtended())]
    evidence = only(
        game._replace(log=log),
        troubles={"an earlier fault": [(0, at - 60_000)], "a fault": [(at, at + 9)]}.get(cause, []),
        failures={"its own failed call": [(path, at, at + 9)], "another's": [("/v1/games", at, at + 9)]}.get(
            cause, []
        ),
    )
    assert ("outlived" in kinds(evidence)) == (cause not in ("a fault", "its own failed call"))


def test_a_time_out_that_comes_late_is_caught(game):
    log = [*game.log[:2], Logged(3, game.log[1].at + 9000, TurnTimedOut(0))]
    late = game._replace(table=replace(game.table, setup=replace(game.table.setup, turn_seconds=2)), log=log)
    assert ["outlived" in kinds(only(late, latest_ms=ms)) for ms in (1999, 2000)] == [True, False]


@pytest.mark.parametrize("extensions", [1, 2])
def test_a_flooder_who_gets_a_second_extension_is_caught(clean, game, extensions):
    at = game.log[1].at + 10**9
    log = [Logged(1, at, game.log[1].event), *[Logged(2, at + 2500, ClockExtended())] * extensions]
    assert ("outlived" in kinds(clean._replace(nuisances_games=[game._replace(log=log)]))) == (
        extensions == 2
    )


def test_a_game_that_never_ended_is_caught(clean, game):
    assert "stuck" in kinds(with_game(clean, game._replace(table=replace(game.table, phase=Lobby()))))
