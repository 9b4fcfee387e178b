"""TLS with an ACL user, under the very rule that docs/redis.md gives."""

import re
import ssl
import subprocess
from functools import partial
from urllib.parse import quote

import pytest

from spades.store.health.diagnostics import _every_command
from tests.faults.plain_worker import PLAIN_WORKER
from tests.faults.receiver import Receiver
from tests.faults.setups import HOST, Cluster, Node
from tests.redis_setups.service import answered, service, turn_comes_back
from tests.support.client import BOT, HUMAN, OPEN, Client, Game, ok, refused
from tests.support.processes import ROOT, Spades, eventually, free_port

pytestmark = pytest.mark.slow

PASSWORD = "p@ss:w/rd?+%"
LOGIN = f"spades:{quote(PASSWORD, safe='')}"
KEY = "k" * 32
DOCS = (ROOT / "docs" / "redis.md").read_text("utf-8")
RULE = re.search(r"ACL SETUSER spades on >PASSWORD (.*?)```", DOCS, re.DOTALL)[1].split()
# For a Cluster, and for SPADES_REDIS_MIN_REPLICAS.
EXTRAS = ["+cluster|slots", "+wait"]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Self-signed, so it is the authority, the server's certificate and the client's in one."""
    folder = tmp_path_factory.mktemp("certificate")
    command = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2
        -subj /CN=redis -addext subjectAltName=IP:{HOST} -keyout key.pem -out cert.pem"""
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


def with_tls(certificate):
    """A port, and the settings that serve TLS on it. The plain port stays, as the test's own way in."""
    (cert, key), port = certificate, free_port()
    return port, f"tls-port {port}\ntls-cert-file {cert}\ntls-key-file {key}\ntls-ca-cert-file {cert}\n"


def trusting(certificate):
    cert, key = certificate
    return f"ssl_certfile={cert}&ssl_keyfile={key}&ssl_ca_certs={cert}"


@pytest.fixture
def redis(tmp_path, certificate):
    port, tls = with_tls(certificate)
    with Node(tmp_path, tls, password="for-the-test") as node:
        node.ask("ACL", "SETUSER", "spades", "on", f">{PASSWORD}", *RULE)
        node.url = f"rediss://{LOGIN}@{HOST}:{port}?{trusting(certificate)}"
        yield node


def commands_run(node):
    return {name.removeprefix("cmdstat_") for name in node.client.info("commandstats")}


def use_every_feature(client):
    game = client.create([HUMAN | {"external_id": "zoe"}, BOT, BOT, OPEN], KEY)
    with client.stream(game.path + "/stream", game.host) as updates:
        next(updates)
        ok(game.post("/start", seat=game.host))
        assert next(updates)["events"]
    turn_comes_back(game, game.step(key="once")["version"])
    assert game.events()
    ok(game.get("/hint?level=expert"))
    ok(client.call("PUT", game.path + "/autopilot", {"enabled": False}, game.tokens[0], "changes-nothing"))
    for _ in ("first try", "repeat"):
        assert game.post("/seats/0/token", seat=KEY, key="issues-a-token").is_success
    matched = Game(client, ok(client.post("/v1/quick-match", {}, KEY, key="match"), 201))
    assert len(ok(client.get("/v1/games", KEY))["games"]) == 2
    ok(client.post("/v1/erasures", {"external_id": "zoe"}, KEY))
    for each in (game, matched):
        ok(client.call("DELETE", each.path, token=KEY), 204)


def test_the_documented_rule_allows_all_that_the_service_does_and_no_more(redis, tmp_path):
    with Receiver() as receiver:
        settings = {"webhook_url": receiver.url, "webhook_secret": receiver.secret}
        settings |= {"redis_url": redis.url, "api_keys": f"app:{KEY}", "rate_limits": "on"}
        with (
            Spades("api", tmp_path, "--workers", 1, **settings) as api,
            Spades("worker", tmp_path, program=PLAIN_WORKER, **settings),
            Client(api.ready().url) as client,
        ):
            receiver.refused_share = 1  # so that one is postponed
            use_every_feature(client)
            allowed = {word[1:] for word in RULE if word.startswith("+")}
            eventually(lambda: allowed <= commands_run(redis))
    assert redis.client.acl_log() == []
    assert quote(PASSWORD, safe="") not in api.output


def test_the_doctor_tries_every_command_of_the_rule_and_no_other():
    # Its checks of writes and of wake-ups try these.
    elsewhere = {"+evalsha", "+spublish", "+ssubscribe", "+sunsubscribe", "+unsubscribe"}
    tried = {f"+{name.lower()}" for name, *_ in _every_command("key")}
    assert tried == {word for word in RULE if word.startswith("+")} - elsewhere


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda url: url.replace(LOGIN, "spades:wrong"), id="a wrong password"),
        pytest.param(lambda url: url.partition("&ssl_ca_certs")[0], id="an unknown authority"),
        pytest.param(lambda url: url.replace(HOST, "localhost"), id="a name not in the certificate"),
        pytest.param(lambda url: re.sub(r"\?.*&", "?", url), id="no client certificate"),
    ],
)
def test_a_connection_that_is_not_trusted_gives_503_and_stores_nothing(redis, spoil):
    with service(spoil(redis.url), wait=False) as client:
        refused(client.post("/v1/games"), 503, "store_unavailable")
    assert redis.client.dbsize() == 0
    with service(redis.url) as client:
        ok(client.post("/v1/games"), 201)


def test_the_checks_of_the_certificate_can_be_switched_off(redis):
    by_another_name = redis.url.replace(HOST, "localhost") + "&ssl_check_hostname=false"
    with_no_authority = redis.url.partition("&ssl_ca_certs")[0] + "&ssl_cert_reqs=none"
    for url in (by_another_name, with_no_authority):
        with service(url) as client:
            ok(answered(lambda: client.post("/v1/games")), 201)


def test_the_strict_checks_that_memorystores_certificates_fail_can_be_left_out(redis):
    def flags_with(option):
        with service(f"{redis.url}&ssl_{option}_verify_flags=VERIFY_X509_STRICT") as client:
            ok(answered(lambda: client.post("/v1/games")), 201)
            nodes = client.store.games._client.nodes
            connection = nodes.connect(nodes.masters[0])
            flags = connection._sock.context.verify_flags
            connection.disconnect()
            return flags

    assert [ssl.VERIFY_X509_STRICT in flags_with(option) for option in ("include", "exclude")] == [
        True,
        False,
    ]


def test_sentinels_and_their_master_can_both_be_reached_by_tls(tmp_path, certificate):
    (data_port, data_tls), (port, tls) = with_tls(certificate), with_tls(certificate)
    watch = f"{tls}tls-replication yes\nsentinel monitor games {HOST} {data_port} 1"
    with (
        Node(tmp_path, data_tls) as master,
        Node(tmp_path, watch, "--sentinel"),
        service(f"rediss+sentinel://{HOST}:{port}/games?{trusting(certificate)}") as client,
    ):
        assert master.client.keys(f"*{client.create().id}")


def test_a_cluster_can_be_reached_by_tls(tmp_path, certificate):
    port, tls = with_tls(certificate)
    with Node(tmp_path, f"{tls}cluster-enabled yes\ntls-cluster yes\ncluster-port {free_port()}") as node:
        node.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        with service(f"rediss+cluster://{HOST}:{port}?{trusting(certificate)}") as client:
            ok(answered(lambda: client.post("/v1/games")), 201)


def test_the_documented_extras_are_enough_on_a_cluster_that_waits_for_replicas(tmp_path):
    assert all(f"`{extra}`" in DOCS for extra in EXTRAS)
    with Cluster(tmp_path) as cluster:
        for node in cluster.nodes:
            node.ask("ACL", "SETUSER", "spades", "on", f">{PASSWORD}", *RULE, *EXTRAS)
        with service(cluster.url.replace("://", f"://{LOGIN}@"), redis_min_replicas=1) as client:
            create = partial(client.post, "/v1/games", key="a key of some length")
            assert ok(answered(create), 201)["players"] == ok(answered(create), 201)["players"]
        assert [node.client.acl_log() for node in cluster.nodes] == [[]] * 6
