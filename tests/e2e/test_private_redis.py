"""The Redis that `spades serve` runs: its memory, its file and its disk."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest
import redis

from spades.server.memory import default_max_memory
from tests.support.client import HUMAN, Client, ok, person, refused
from tests.support.processes import (
    PATIENCE_SECONDS,
    ROOT,
    SPADES,
    Process,
    Spades,
    environment,
    eventually,
    free_port,
)

MIB = 1024 * 1024
KEY = "k" * 32
OFTEN_REWRITING = [
    sys.executable,
    "-c",
    "import runpy, spades.server.serve as serve; serve._REWRITE_SECONDS = 1; "
    "runpy.run_module('spades.cli', run_name='__main__')",
]


def private(spades):
    return redis.Redis(unix_socket_path=str(spades.folder / ".spades" / "redis.sock"), protocol=2)


def test_it_syncs_every_write_and_has_a_memory_limit_and_no_tcp_port(server):
    wanted = {"appendonly": "yes", "appendfsync": "always", "port": "0", "maxmemory-policy": "noeviction"}
    wanted["maxmemory"] = str(default_max_memory())
    with private(server) as client:
        assert client.config_get(*wanted) == wanted


def test_no_other_user_can_read_its_files(server):
    modes = {file.name: file.stat().st_mode for file in (server.folder / ".spades").iterdir()}
    assert "appendonlydir" in modes
    assert not [name for name, mode in modes.items() if mode & 0o077]


@pytest.mark.parametrize(
    ("membership", "limits", "expected_mib"),
    [
        ("0::/", {"memory.max": 1024 * MIB}, 256),
        ("0::/", {"memory.max": 256 * MIB}, 32),
        ("0::/a/b.service", {"a/b.service/memory.max": "max", "a/memory.max": 712 * MIB}, 100),
        ("4:memory:/docker/f00", {"memory/memory.limit_in_bytes": 1024 * MIB}, 256),
    ],
)
def test_its_limit_follows_that_of_its_container(tmp_path, membership, limits, expected_mib):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert default_max_memory(tmp_path) == expected_mib * MIB


@pytest.mark.slow
def test_at_its_limit_it_refuses_changes_and_keeps_its_games(tmp_path):
    with Spades("serve", tmp_path, redis_max_memory="8 MiB") as spades, Client(spades.ready().url) as http:
        game = http.create()
        with private(spades) as client:
            client.setrange("filler", 8 * MIB, "x")
            problem = refused(game.post("/bids", {"bid": 3}), 503, "store_unavailable")
            assert ("full" in problem["detail"], game.table()["version"]) == (True, 2)
            client.delete("filler")
        ok(game.post("/bids", {"bid": 3}))


@pytest.mark.slow
@pytest.mark.parametrize("when", ["in time", "at the next start"])
def test_an_erased_name_leaves_the_disk(tmp_path, when):
    def is_on_disk(text):
        """Redis compresses what it rewrites, so this looks for a part with no repeats."""
        return subprocess.run(["grep", "-rqs", text, tmp_path / ".spades" / "appendonlydir"]).returncode == 0

    program = OFTEN_REWRITING if when == "in time" else SPADES
    with (
        Spades("serve", tmp_path, program=program, api_keys=f"app:{KEY}") as spades,
        Client(spades.ready().url) as http,
    ):
        game = http.create(
            [person("ana") | {"name": "Qzjxkvw"}, HUMAN | {"name": "Ybfgpmh"}, HUMAN, HUMAN], KEY
        )
        eventually(lambda: is_on_disk("Qzjxkvw"))
        ok(http.post("/v1/erasures", {"external_id": "ana"}, KEY))
        if when == "at the next start":
            spades.stop()
            spades.start().ready()
        eventually(lambda: not is_on_disk("Qzjxkvw") and is_on_disk("Ybfgpmh"))
        assert ok(game.get("", KEY))["seats"][1]["name"] == "Ybfgpmh"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it runs in a Linux container")
@pytest.mark.parametrize("setting", ["", "64 MiB\r", "64mb"])
def test_the_compose_files_redis_has_the_same_limit_and_rewrites_its_file(tmp_path, setting):
    """The script's programs are pointed at a socket of the test's own, and six hours pass in a moment."""
    socket, bin_ = tmp_path / "s", tmp_path / "bin"
    bin_.mkdir()
    for name, rest in {
        "redis-server": f'"$@" --port 0 --unixsocket {socket}',
        "redis-cli": f'-s {socket} "$@"',
        "sleep": "0.2",
    }.items():
        (bin_ / name).write_text(f"#!/bin/sh\nexec {shutil.which(name)} {rest}\n")
        (bin_ / name).chmod(0o755)
    env = environment(redis_max_memory=setting, PATH=f"{bin_}:{os.environ['PATH']}")
    with (
        Process(["sh", ROOT / "deploy/compose/redis.sh"], tmp_path, env),
        redis.Redis(unix_socket_path=str(socket), protocol=2) as client,
    ):
        eventually(lambda: client.info("persistence")["aof_rewrites"] > 2)
        config = client.config_get("maxmemory*", "appendfsync")
    assert (config["appendfsync"], config["maxmemory-policy"]) == ("always", "noeviction")
    if setting:
        assert int(config["maxmemory"]) == 64 * MIB
    else:  # outside a container, a nested cgroup may allow the service less
        assert default_max_memory() - MIB <= int(config["maxmemory"]) < psutil.virtual_memory().total / 2


# In a mount namespace of its own, on a disk of 4 MiB that fills up once the service is ready.
FILL_THE_DISK = """
mount -t tmpfs -o size=4m none disk || exit 1
"$@" serve --port $PORT >serve.log 2>&1 &
until grep -q "is ready" serve.log; do sleep 0.1; done
cat /dev/zero >disk/filler
wait $!; echo "serve: $? $(tail -1 serve.log)"
echo "doctor: $("$@" doctor | grep -v ^ok)"
echo "again: $("$@" serve --port $PORT 2>&1)"
rm disk/filler; "$@" doctor >/dev/null; echo "mended: $?"
"""


@pytest.mark.slow
def test_a_full_disk_is_named(tmp_path):
    (tmp_path / "disk").mkdir()
    unshare = "unshare --map-root-user --mount --pid --fork --kill-child"
    if subprocess.run(f"{unshare} mount -t tmpfs none disk", shell=True, cwd=tmp_path).returncode:
        pytest.skip("this system has no mount namespaces to make a small disk in")
    done = subprocess.run(
        [*unshare.split(), "sh", "-c", FILL_THE_DISK, "-", *SPADES],
        cwd=tmp_path,
        env=environment(data_dir="disk/data", PORT=free_port()),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    full = f"The disk that holds {tmp_path}/disk/data is full"
    assert [line.partition(" (")[0] for line in done.stdout.splitlines()] == [
        f"serve: 1 Error: {full}",
        f"doctor: wrong {full}",
        f"again: Error: {full}",
        "mended: 0",
    ]
