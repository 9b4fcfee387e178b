"""Replicas with different secret keys. The tests make each check themselves."""

from unittest.mock import patch

import pytest

from spades.failures import StoreUnavailable
from spades.usecases.callers.startup_check import CHECKS_TO_WAIT
from tests.support.client import ok, refused

RIGHT, WRONG = "0123456789abcdef" * 2, "fedcba9876543210" * 2


@pytest.fixture(autouse=True)
def long_lifetime():
    """So that only `let_pass` makes an entry expire, however slow the machine."""
    with (
        patch("spades.store.health.signers.LIFETIME_MS", 600_000),
        patch("spades.usecases.callers.startup_check.LIFETIME_MS", 600_000),
    ):
        yield


def check(app, times=1):
    for _ in range(times):
        app.flask.extensions["spades"].startup_check.check()


@pytest.mark.parametrize(
    ("running", "newcomer", "status"),
    [
        ([RIGHT], WRONG, 503),
        ([RIGHT], f"{RIGHT},{WRONG}", 200),
        ([RIGHT], f"{WRONG},{RIGHT}", 503),
        ([f"{RIGHT},{WRONG}"], f"{WRONG},{RIGHT}", 200),
        ([f"{RIGHT},{WRONG}"], WRONG, 503),
        ([RIGHT, f"{RIGHT},{WRONG}"], f"{WRONG},{RIGHT}", 503),
    ],
    ids=range(6),
)
def test_a_newcomer_serves_only_if_it_and_every_other_accept_each_others_tokens(
    redis, make_app, running, newcomer, status
):
    for keys in (*running, newcomer):
        check(app := make_app(redis.url, secret_key=keys))
    assert app.get("/readyz").status_code == status


@pytest.mark.parametrize(("is_running", "status"), [(False, 200), (True, 503)])
def test_a_newcomer_waits_to_see_whether_a_replica_with_another_key_has_stopped(
    redis, make_app, is_running, status
):
    first, newcomer = (make_app(redis.url, secret_key=key) for key in (RIGHT, WRONG))
    check(first)
    first.let_pass(3600)  # as in an outage of Redis
    check(newcomer, CHECKS_TO_WAIT)
    refused(newcomer.get("/readyz"), 503, "misconfigured")
    check(first, times=int(is_running))
    check(newcomer)
    assert newcomer.get("/readyz").status_code == status

    # The verdict stands, though the first replica now stops for good.
    first.let_pass(3600)
    check(newcomer, 2 * CHECKS_TO_WAIT)
    assert newcomer.get("/readyz").status_code == status


def test_a_replica_that_started_without_redis_compares_keys_before_it_judges_a_token(redis, make_app):
    first, right, wrong = (make_app(redis.url, secret_key=key) for key in (RIGHT, RIGHT, WRONG))
    check(first)
    game = first.create()
    for app in (right, wrong):
        with patch.object(app.store.signers, "register", side_effect=StoreUnavailable):
            check(app)
            for answer in (app.get("/readyz"), app.get(game.path, game.host)):
                refused(answer, 503, "store_unavailable")
    ok(right.get(game.path, game.host))
    for _ in range(2 * CHECKS_TO_WAIT):
        refused(wrong.get(game.path, game.host), 503, "misconfigured")
    refused(wrong.get("/readyz"), 503, "misconfigured")
