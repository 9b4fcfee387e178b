"""Replicas with different secret keys. The tests make each check themselves."""

from unittest.mock import patch

import pytest

from spades.failures import StoreUnavailable
from spades.store.keys import SIGNERS
from spades.usecases.callers.secret_key_check import QUIET_CHECKS
from tests.support.client import ok, refused

RIGHT, WRONG = "0123456789abcdef" * 2, "fedcba9876543210" * 2


def check(app, times=1):
    for _ in range(times):
        app.flask.extensions["spades"].secret_key_check.check()


@pytest.mark.parametrize(("seen_at_work", "status"), [(False, 200), (True, 503)])
def test_a_newcomer_outwaits_only_a_rival_that_it_never_saw_at_work(redis, make_app, seen_at_work, status):
    app = make_app(redis.url, secret_key=WRONG)
    redis.client.set(SIGNERS, '{"rival":1000}')
    check(app)
    redis.client.set(SIGNERS, f'{{"rival":{3000 if seen_at_work else 1000}}}')
    check(app, 2 * QUIET_CHECKS)
    assert app.get("/readyz").status_code == status


def test_a_replica_that_started_without_redis_compares_keys_before_it_judges_a_token(redis, make_app):
    first, right, wrong = (make_app(redis.url, secret_key=key) for key in (RIGHT, RIGHT, WRONG))
    check(first)
    game = first.create()
    for app in (right, wrong):
        with patch.object(app.store.signers, "read", side_effect=StoreUnavailable):
            check(app)
            for answer in (app.get("/readyz"), app.get(game.path, game.host)):
                refused(answer, 503, "store_unavailable")
    ok(right.get(game.path, game.host))
    for _ in range(2 * QUIET_CHECKS):
        refused(wrong.get(game.path, game.host), 503, "misconfigured")
    refused(wrong.get("/readyz"), 503, "misconfigured")
