"""The package as others install it. It borrows this environment's libraries, but not the checkout's code."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.support.client import BOT, HUMAN, Client, ok, simple_move
from tests.support.processes import ROOT, Spades

pytestmark = pytest.mark.slow


def pip(*arguments):
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *options], check=True)


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_an_installed_copy_serves_a_game_from_outside_the_checkout(tmp_path, source):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    if source == "sdist":
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path], cwd=ROOT, check=True
        )
        (package,) = tmp_path.glob("*.tar.gz")
    pip("--python", home / "bin" / "python", "install", "--ignore-installed", package)
    where = subprocess.check_output(
        [home / "bin" / "python", "-c", "import spades; print(spades.__file__)"], cwd=tmp_path, text=True
    )
    assert where.startswith(str(packages))

    with (
        Spades("serve", tmp_path / "run", program=[home / "bin" / "spades"]) as spades,
        Client(spades.ready().url) as http,
    ):
        game = http.create([HUMAN, BOT, BOT, BOT], rules={"max_hands": 1})
        while (view := game.own_turn())["status"] != "finished":
            ok(game.post("/bids" if view["action"] == "bid" else "/plays", simple_move(view)))
        assert sum(view["last_hand"]["tricks"]) == 13
        assert [http.get(path).status_code for path in ("/", "/docs", "/v1/nothing")] == [200, 200, 404]
        client = ROOT / "clients" / "javascript" / "src"
        for name in ("index.js", "ways/socket.js"):
            assert http.get(f"/web/client/{name}").text == (client / name).read_text()
