"""Running examples/backend from a copy."""

import json
import shutil
import sys
import uuid
from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook

from tests.clients.running import PATH, run
from tests.support.client import ok
from tests.support.processes import PATIENCE_SECONDS, ROOT, Process, environment, eventually, free_port
from tests.support.receiver import SECRET

KEY, PASSWORD = "a-key-for-the-example-backend", "the director's password"


def people(count=4):
    return [f"p-{uuid.uuid4().hex[:12]}" for _ in range(count)]


def copy_of_the_example(root):
    generated = shutil.ignore_patterns("spades_client", "instance", ".*_cache")
    for part in ("examples/backend", "examples/python", "openapi"):
        shutil.copytree(ROOT / part, root / part, ignore=generated)
    return root / "examples" / "backend"


class Backend(Process):
    def __init__(self, folder, command, port, **variables):
        self.url = f"http://127.0.0.1:{port}"
        super().__init__(command, folder, environment() | {"PATH": PATH, "TMPDIR": str(folder)} | variables)
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False)

    def ready(self):
        def answers():
            assert self.popen.poll() is None, self.output
            return self.get("/leaderboard").is_success

        eventually(answers)
        return self

    def get(self, path, player=""):
        return self.http.get(path, headers={"X-Player": player})

    def post(self, path, player, key=""):
        return self.http.post(path, headers={"X-Player": player, "Idempotency-Key": key})

    def deliver(self, message, secret=SECRET):
        body, now, name = json.dumps(message), datetime.now(UTC), uuid.uuid4().hex
        signed = {"id": name, "timestamp": str(int(now.timestamp()))}
        signed["signature"] = Webhook(secret).sign(name, now, body)
        return self.http.post(
            "/webhooks", content=body, headers={f"webhook-{k}": v for k, v in signed.items()}
        )

    def statistics(self, player):
        return ok(self.get(f"/players/{player}"))

    def pushes(self, game):
        lines = self.output.splitlines()
        return [line.split()[2][:-1] for line in lines if line.startswith("push to ") and game.id in line]

    def __exit__(self, *_):
        self.http.close()
        super().__exit__()


def with_generated_client(root):
    folder = copy_of_the_example(root)
    options = "--config ../python/generator.yaml --meta none --output-path spades_client"
    run(folder, f"openapi-python-client generate --path ../../openapi/openapi.json {options}")
    return folder


def start_backend(folder, spades_url, port=None, **changes):
    settings = {"SPADES_URL": spades_url, "API_KEY": KEY, "WEBHOOK_SECRET": SECRET, "DATABASE": "test.sqlite"}
    settings |= {"BOTS_AFTER_SECONDS": "3600", "DIRECTOR_PASSWORD": PASSWORD} | changes
    port = port or free_port()
    command = [sys.executable, "-m", "flask", "run", "--port", port]
    return Backend(folder, command, port, **{f"STUDIO_{name}": value for name, value in settings.items()})
