"""The procedures of docs/operations/backups.md and rotating-keys.md, step by step, on real processes."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.client import Client, ok, refused
from tests.support.processes import RedisServer, Spades, eventually

OLD, NEW = "the-old-key-0123456789", "the-new-key-0123456789"


def redis_cli(redis, *arguments):
    command = ["redis-cli", "-u", redis.url, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def replica(redis, tmp_path_factory):
    @contextmanager
    def start(**settings):
        with (
            Spades("api", tmp_path_factory.mktemp("api"), **{"redis_url": redis.url} | settings) as api,
            Client(api.ready().url) as http,
        ):
            yield http

    return start


def read_view(http, game):
    return http.get(f"{game.path}/view", game.tokens[0])


def assert_each_honours_the_others_tokens(one, other):
    ok(read_view(one, other.create()))
    ok(read_view(other, one.create()))


def test_a_restored_game_goes_on_from_the_backup_with_the_same_tokens(redis, replica, tmp_path):
    with replica() as http:
        game = http.create(rules={"max_hands": 1})
        for _ in range(10):
            game.step()
        backed_up = game.view()
        redis_cli(redis, "--rdb", tmp_path / "backup.rdb")
        game.step()

    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "backup.rdb", tmp_path / "restored" / "appendonly.aof")
    with RedisServer(tmp_path / "restored") as restored, replica(redis_url=restored.url) as game.client:
        assert game.view() == backed_up
        finished = game.play_out()
        restored.kill()
        restored.start()
        eventually(lambda: game.get("/view").is_success)
        assert game.view(finished["seat"]) == finished


def test_the_secret_key_is_rotated_with_no_token_refused_until_the_old_key_goes(replica):
    with ExitStack() as step_one, ExitStack() as step_two:
        knows_both = step_one.enter_context(replica(secret_key=f"{OLD},{NEW}"))
        with replica(secret_key=OLD) as before:
            old_game = before.create()
            assert_each_honours_the_others_tokens(before, knows_both)
        signs_anew = step_two.enter_context(replica(secret_key=f"{NEW},{OLD}"))
        assert_each_honours_the_others_tokens(knows_both, signs_anew)
        # A replica is not ready while another signs with a key that it lacks.
        step_one.close()
        with replica(secret_key=NEW) as after:
            assert_each_honours_the_others_tokens(signs_anew, after)
            ok(read_view(signs_anew, old_game))
            refused(read_view(after, old_game), 401, "unauthorized")

            renewed = ok(signs_anew.post(f"{old_game.path}/seats/0/token", token=old_game.tokens[0]))
            ok(after.get(f"{old_game.path}/view", renewed["token"]))


def test_the_key_kept_in_redis_moves_to_the_setting_with_no_token_refused(redis, replica):
    with replica() as before:
        game = before.create()
        kept = redis_cli(redis, "get", "spades:{00}:secret-key")
        with replica(secret_key=kept) as after:
            assert_each_honours_the_others_tokens(before, after)
            assert redis_cli(redis, "del", "spades:{00}:secret-key") == "1"
            ok(read_view(after, game))


def test_a_new_api_key_of_the_same_name_has_the_old_ones_games(replica):
    with replica(api_keys=f"app:{OLD},app:{NEW}") as both, replica(api_keys=f"app:{NEW}") as after:
        game = both.create(token=OLD)
        for http in (both, after):
            assert [table["id"] for table in ok(http.get("/v1/games", NEW))["games"]] == [game.id]
        refused(after.get("/v1/games", OLD), 401, "unauthorized")
        ok(read_view(after, game))
