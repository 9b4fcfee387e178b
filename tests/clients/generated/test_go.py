"""The generated Go client, and the backend in examples/go."""

import json
import os
import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from standardwebhooks import Webhook

from tests.clients.generated.generating import HERE, copy_of_example, generate
from tests.clients.generated.scenario import check_scenario
from tests.clients.running import run
from tests.support.app import unique
from tests.support.client import Client, Game, ok
from tests.support.processes import PATIENCE_SECONDS, Process, Spades, eventually, free_port
from tests.support.receiver import SECRET

pytestmark = pytest.mark.slow

KEY = "a-key-for-the-go-example"
USERS = ["ana", "bo", "cy", "zoé"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_of_example("go", tmp_path_factory.mktemp("go"))
    shutil.copytree(HERE / "go", folder / "scenario")
    assert run(folder, "gofmt -d .") == ""
    generate("-c openapi/go.yaml", folder / "spades")
    for command in ("go vet . ./scenario", "go build -o bin/ . ./scenario"):
        run(folder, command, CGO_ENABLED="0", GOPROXY="off")
    return folder / "bin"


@pytest.fixture(scope="module")
def backend(built, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("backend"), f"127.0.0.1:{free_port()}"
    webhooks = {"webhook_url": f"http://{address}/webhooks", "webhook_secret": SECRET}
    with Spades("serve", folder / "serve", api_keys=f"go:{KEY}", **webhooks) as service:
        settings = {"SPADES_URL": service.url, "API_KEY": KEY, "WEBHOOK_SECRET": SECRET, "ADDRESS": address}
        with (
            Process([built / "example"], folder / "example", os.environ | settings) as program,
            httpx.Client(base_url=f"http://{address}", timeout=PATIENCE_SECONDS, trust_env=False) as http,
            Client(service.ready().url) as spades,
        ):
            eventually(lambda: http.get("/"))
            yield SimpleNamespace(http=http, program=program, spades=spades)


def test_the_scenario(built, server):
    check_scenario(server.url, lambda url: run(built, "./scenario", url))


def test_the_backend_creates_a_ranked_game_hands_out_its_tokens_and_hears_who_won(backend):
    match = f"/matches/{unique()}"
    game_id = ok(backend.http.put(match, json=USERS))["game_id"]
    assert ok(backend.http.put(match, json=USERS)) == {"game_id": game_id}
    assert backend.http.put(match, json=USERS[::-1]).text.startswith("idempotency_key_reused: ")

    def token_for(user):
        return backend.http.get(f"/games/{game_id}/token", headers={"X-User": user.encode()})

    assert [token_for(user).status_code for user in ("eve", "")] == [403, 403]
    players = [ok(token_for(user)) | {"seat": seat} for seat, user in enumerate(USERS)]
    game = Game(backend.spades, {"game": {"id": game_id}, "players": players})
    view = game.view(3)
    assert (view["seat"], view["assistance"], view["join"]) == (3, False, "key_only")
    game.resign()
    eventually(lambda: f'{game_id}: "zoé" came in place 1' in backend.program.output)


@pytest.mark.parametrize(
    ("secrets", "minutes_ago", "status"),
    [
        ([SECRET], 0, 204),
        (["whsec_b3RoZXI=", SECRET], 0, 204),
        (["whsec_b3RoZXI="], 0, 401),
        ([SECRET], 60, 401),
        ([], 0, 401),
    ],
)
def test_the_backend_takes_only_a_webhook_that_was_signed_just_now(backend, secrets, minutes_ago, status):
    sent = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    body = json.dumps(
        {"type": "later", "timestamp": sent.isoformat(), "data": {"game_id": "g", "version": 1}}
    )
    headers = {
        "webhook-id": "a",
        "webhook-timestamp": str(int(sent.timestamp())),
        "webhook-signature": " ".join(Webhook(secret).sign("a", sent, body) for secret in secrets),
    }
    assert backend.http.post("/webhooks", content=body, headers=headers).status_code == status
