"""Adding a kind of job, as docs/contributing.md describes, while older workers still run."""

import queue

import pytest

from spades.store.ids import partition_of
from spades.store.keys import KEYS
from spades.table.jobs import follow_ups
from spades.worker.kinds import JobKind
from spades.worker.shares import Shares
from tests.support.client import BOT, HUMAN
from tests.support.processes import PATIENCE_SECONDS, eventually


@pytest.fixture
def newer(redis, make_app, monkeypatch):
    """An app of a release in which each commit also causes a `tally` job."""

    def jobs_after(commit, *rest, **more):
        return [
            *follow_ups.jobs_after(commit, *rest, **more),
            follow_ups.Job("tally", commit.table.id, commit.at),
        ]

    with monkeypatch.context() as patch:
        patch.setattr("spades.server.wiring.jobs_after", jobs_after)
        return make_app(redis.url)


def test_a_new_kind_is_stored_with_the_commit_and_given_to_its_handler(newer, run_worker):
    game, claims = newer.create(), queue.Queue()
    run_worker(newer, JobKind(("tally",), claims.put, 1000, Shares()))
    claim = claims.get(timeout=PATIENCE_SECONDS)
    assert (claim.queue, claim.job_id) == ("tally", game.id)


def test_a_worker_ignores_a_kind_that_it_does_not_know(newer, redis, run_worker):
    run_worker(newer)
    for keys in KEYS:
        eventually(lambda keys=keys: redis.client.spublish(keys.jobs_channel, "tally 0"))
    game = newer.create([BOT, HUMAN, BOT, BOT])
    assert game.own_turn(1)["turn"] == 1
    assert redis.client.zrange(KEYS[partition_of(game.id)].queue("tally"), 0, -1) == [game.id.encode()]
