import threading

import pytest

from spades.store.queues import Claim
from spades.worker import right_of_way
from spades.worker.right_of_way import RightOfWay
from tests.support.processes import PATIENCE_SECONDS


@pytest.mark.parametrize(("queue", "goes_first"), [("urgent", True), ("hints", True), ("idle", False)])
def test_a_review_waits_only_for_work_that_a_person_waits_for(monkeypatch, queue, goes_first):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", 3600)
    way = RightOfWay()
    review = threading.Thread(target=way.give_way, daemon=True)

    def job(_claim):
        review.start()
        review.join(0.05 if goes_first else PATIENCE_SECONDS)
        assert review.is_alive() == goes_first
        raise LookupError

    with pytest.raises(LookupError):
        way.given_to(job)(Claim(queue, 0, "game", 0, 0))
    review.join(PATIENCE_SECONDS)
    assert not review.is_alive()


def test_a_worker_that_is_never_idle_still_gets_on_with_a_review():
    way = RightOfWay()
    assert way.given_to(lambda _: way.give_way() or 7)(Claim("urgent", 0, "game", 0, 0)) == 7
