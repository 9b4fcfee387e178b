"""Mistakes in a set-up: the service says so, and `spades doctor` says how to mend them."""

import subprocess
from contextlib import ExitStack

import pytest

from tests.faults.setups import HOST, Node
from tests.redis_setups.service import SECRET_KEY, answered, service, turn_comes_back
from tests.support.client import BOT, HUMAN, Client, ok, refused
from tests.support.processes import SPADES, Spades, environment, eventually

pytestmark = pytest.mark.slow

DURABLE = "appendonly yes\nappendfsync always\nrepl-diskless-sync-delay 0\n"
OTHER_KEY = "fedcba9876543210" * 2


def doctor(cwd, **settings):
    """Its exit status, and the lines that are not `ok`."""
    done = subprocess.run(
        [*SPADES, "doctor"], env=environment(**settings), cwd=cwd, capture_output=True, text=True
    )
    assert done.stdout and not done.stderr, done.stderr
    return done.returncode, "\n".join(line for line in done.stdout.splitlines() if not line.startswith("ok "))


def url_of(node):
    return f"redis://{HOST}:{node.port}"


def test_the_doctor_passes_a_good_set_up_and_leaves_nothing_lasting(tmp_path):
    assert doctor(tmp_path) == doctor(tmp_path) == (0, "")
    with Node(tmp_path, DURABLE) as node:
        assert doctor(tmp_path, redis_url=url_of(node), secret_key=SECRET_KEY) == (0, "")
        assert all(node.client.ttl(key) > 0 for key in node.client.scan_iter())


@pytest.mark.parametrize(
    ("config", "settings", "status", "advice"),
    [
        (DURABLE, {"api_keys": "nameless"}, 1, "SPADES_API_KEYS: write name:key"),
        (DURABLE + "requirepass hunter2", {}, 1, "check SPADES_REDIS_URL"),
        (DURABLE + "maxmemory 1", {}, 1, "raise maxmemory"),
        (DURABLE + "user default on nopass ~* &* +@all -zscan -pttl", {}, 1, "give its user +pttl +zscan"),
        (DURABLE + "user default on nopass ~* resetchannels +@all", {}, 1, "&spades:*"),
        (DURABLE + "user default on nopass ~* &* +@all -wait", {"redis_min_replicas": 1}, 1, "allow WAIT"),
        (DURABLE, {"redis_min_replicas": 1}, 1, "add replicas"),
        ("appendonly yes\nappendfsync everysec", {}, 0, "set appendfsync always"),
        (DURABLE + "maxmemory-policy allkeys-lfu", {}, 1, "set it to noeviction"),
    ],
    ids=range(9),
)
def test_the_doctor_names_each_fault_and_its_cure(tmp_path, config, settings, status, advice):
    password = "hunter2" if "requirepass" in config else None
    with Node(tmp_path, config, password=password) as node:
        found, said = doctor(tmp_path, redis_url=url_of(node), secret_key=SECRET_KEY, **settings)
    assert (found, advice in said) == (status, True), said


def test_a_url_that_points_at_a_replica_is_not_ready(tmp_path):
    with Node(tmp_path, DURABLE) as master, Node(tmp_path, f"replicaof {HOST} {master.port}") as replica:
        eventually(master.replicas_online)
        with service(url_of(replica), wait=False) as client:
            refused(client.get("/readyz"), 503, "store_unavailable")
            assert "at the master" in doctor(tmp_path, redis_url=url_of(replica))[1]
            replica.ask("REPLICAOF", "NO", "ONE")
            eventually(lambda: client.get("/readyz").is_success)


def test_waiting_for_replicas_where_wait_is_barred_is_not_ready(tmp_path):
    with (
        Node(tmp_path, 'rename-command WAIT ""') as node,
        service(url_of(node), wait=False, redis_min_replicas=1) as client,
    ):
        refused(client.get("/readyz"), 503, "store_unavailable")


@pytest.mark.parametrize(
    ("config", "is_logged"),
    [
        ("user default on nopass ~* resetchannels +@all", True),
        ('rename-command SPUBLISH ""\nrename-command SSUBSCRIBE ""\nrename-command SUNSUBSCRIBE ""', False),
    ],
    ids=["no channels", "no sharded pub/sub"],
)
def test_games_bots_and_streams_work_without_sharded_wake_ups(tmp_path, capfd, config, is_logged):
    with (
        Node(tmp_path, config) as node,
        service(url_of(node), with_worker=True) as client,
        service(url_of(node)) as other,
    ):
        game = client.create([HUMAN, BOT, BOT, BOT])
        with other.stream(game.path + "/stream", game.host) as updates:
            first = next(updates)["id"]
            assert is_logged or eventually(lambda: node.client.pubsub_channels(f"*{game.id}"))
            ok(game.post("/bids", {"bid": 3}))
            assert next(updates)["events"][0]["version"] == first + 1
        assert turn_comes_back(game, first)["status"] == "playing"
    assert ("wake_ups_failing" in "".join(capfd.readouterr())) == is_logged


def test_a_replica_with_another_secret_key_is_not_ready_and_answers_no_401_until_it_starts_alone(
    redis, tmp_path
):
    with ExitStack() as stack:

        def api(name, key):
            spades = stack.enter_context(Spades("api", tmp_path / name, redis_url=redis.url, secret_key=key))
            return spades, stack.enter_context(Client(spades.url))

        right, http = api("right", SECRET_KEY)
        game = right.ready() and http.create()
        wrong, astray = api("wrong", OTHER_KEY)
        eventually(lambda: astray.get("/healthz").is_success)
        for answer in (astray.get("/readyz"), astray.get(game.path, game.host), astray.post("/v1/games")):
            refused(answer, 503, "misconfigured")
        assert "secret_key_differs" in wrong.output
        assert "another SPADES_SECRET_KEY" in doctor(tmp_path, redis_url=redis.url, secret_key=OTHER_KEY)[1]
        ok(http.get("/readyz"))
        right.kill()
        wrong.kill()
        wrong.start()
        wrong.ready()


def test_the_three_steps_of_a_rotation_each_roll_out_beside_the_step_before(redis, tmp_path):
    steps = [SECRET_KEY, f"{SECRET_KEY},{OTHER_KEY}", f"{OTHER_KEY},{SECRET_KEY}", OTHER_KEY]
    with ExitStack() as stack:
        old = None
        for number, keys in enumerate(steps):
            new = stack.enter_context(
                Spades("api", tmp_path / str(number), redis_url=redis.url, secret_key=keys)
            ).ready()
            if old:
                old.ready().kill()
            old = new


@pytest.mark.parametrize("setting", ["redis_password_file", "redis_url_file"])
def test_a_password_that_expires_is_read_again(tmp_path, setting):
    def issue(password):
        node.ask("ACL", "SETUSER", "app", "on", "resetpass", f">{password}", "~*", "&*", "+@all")
        url = f"redis://app:{password}@{HOST}:{node.port}"
        (tmp_path / "secret").write_text((url if setting == "redis_url_file" else password) + "\n")
        node.ask("CLIENT", "KILL", "USER", "app")

    with Node(tmp_path, DURABLE) as node:
        issue("first")
        url = "" if setting == "redis_url_file" else f"redis://app@{HOST}:{node.port}"
        with service(url, **{setting: tmp_path / "secret"}) as client:
            game = client.create()
            issue("second")
            ok(answered(lambda: game.post("/bids", {"bid": 3}, key="k")))


@pytest.mark.parametrize("damage", ["its end", "its middle"])
def test_serve_says_what_became_of_a_damaged_file(tmp_path, damage):
    with Spades("serve", tmp_path) as spades, Client(spades.ready().url) as http:
        game = http.create()
        for _ in range(6):
            game.step()
        spades.stop()
        (file,) = (tmp_path / ".spades" / "appendonlydir").glob("*.incr.aof")
        whole = file.read_bytes()
        at = whole.index(b"*1\r\n$5\r\nMULTI", len(whole) // 2)
        file.write_bytes(whole[:-5] if damage == "its end" else whole[:at] + b"?" + whole[at + 1 :])
        spades.start()
        if damage == "its middle":
            assert spades.popen.wait() == 1
            cure = spades.output.splitlines()[-1].partition("with: ")[2]
            subprocess.run(cure, shell=True, input=b"y\n", check=True, capture_output=True)
            spades.start()
        else:
            eventually(lambda: "redis_file_truncated" in spades.output)
        spades.ready()
        assert game.table()["version"] >= 3
