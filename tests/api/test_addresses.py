"""These addresses go only into a request's environment, in this process. Nothing is sent to them."""

from ipaddress import ip_network

import pytest

from spades.api.addresses import LOCAL_NETWORKS, address_of, is_local
from tests.support.client import OPEN, ok


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "192.0.2.1", "198.51.100.7", "198.51.100.7"),
        (1, "192.0.2.1", "198.51.100.7:5555", "198.51.100.7"),
        (1, "192.0.2.1", "nonsense", "192.0.2.1"),
        (
            [ip_network("192.0.2.0/24")],
            "::ffff:192.0.2.1",
            "203.0.113.9, 198.51.100.7, 192.0.2.2",
            "198.51.100.7",
        ),
        ([ip_network("192.0.2.0/24")], "203.0.113.9", "198.51.100.7", "203.0.113.9"),
        (LOCAL_NETWORKS, "10.0.0.2", "203.0.113.9, 198.51.100.7, 172.17.0.1", "198.51.100.7"),
        (LOCAL_NETWORKS, "203.0.113.9", "127.0.0.1", "203.0.113.9"),
        (1, "192.0.2.1", "[2001:db8::7]:443", "2001:db8::/64"),
    ],
)
def test_the_client_is_the_nearest_address_that_is_no_trusted_proxy(proxies, peer, forwarded, client):
    assert address_of({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, proxies) == client


@pytest.mark.parametrize(
    ("peers", "expected"),
    [
        ("127.0.0.1 ::1 ::ffff:127.0.0.1 10.1.2.3 172.31.0.1 192.168.1.1 fd00::7 fe80::1%eth0", True),
        ("203.0.113.9 192.0.2.1 172.32.0.1 2001:db8::7 ::ffff:198.51.100.7 nonsense", False),
    ],
)
def test_only_loopback_and_the_private_networks_are_local(peers, expected):
    for peer in peers.split():
        assert is_local(address_of({"REMOTE_ADDR": peer}, 0)) is expected, peer


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"address": "127.0.0.1"}, 201),
        ({"address": "172.18.0.5"}, 201),
        ({"address": "127.0.0.1", "trusted_proxies": "0"}, 429),
        ({"address": "192.0.2.1"}, 429),
    ],
)
def test_behind_a_local_proxy_a_strangers_wrong_invite_codes_lock_nobody_else_out(
    make_app, redis, settings, status
):
    app = make_app(redis.url, rate_limits=True, **settings)
    right = {"invite_code": app.create([OPEN] * 4).invite_code}
    for _ in range(12):
        app.post("/v1/join", {"invite_code": "0000-0000"}, headers={"X-Forwarded-For": "203.0.113.9"})
    ok(app.post("/v1/join", right, headers={"X-Forwarded-For": "198.51.100.7"}), status)


@pytest.mark.parametrize("proxies", [None, "0", "1"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "status"),
    [
        ("127.0.0.1", "", 200),
        ("10.0.0.2", "192.168.1.1", 200),
        ("203.0.113.9", "", 404),
        ("203.0.113.9", "127.0.0.1", 404),
        ("10.0.0.2", "127.0.0.1, 203.0.113.9", 404),
    ],
)
def test_with_no_port_of_their_own_metrics_are_only_for_local_callers(
    make_app, proxies, peer, forwarded, status
):
    app = make_app(address=peer, trusted_proxies=proxies)
    assert app.get("/metrics", headers={"X-Forwarded-For": forwarded}).status_code == status
