"""Games go on while the released code gives way to this, one real process at a time."""

import subprocess
import sys

import pytest

from tests.faults.checks import violations
from tests.faults.faults import upgrade_api_then_worker, upgrade_worker_then_api
from tests.faults.run import Plan, carry_out
from tests.faults.setups import Standalone
from tests.faults.tables import RELEASED_TABLES
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

# Release 1.2.0, the only one that a rolling upgrade is from.
RELEASE = "f70b121"
ORDERS = {"an API first": [upgrade_api_then_worker] * 2, "a worker first": [upgrade_worker_then_api] * 2}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "archive", RELEASE, "service"], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"This needs commit {RELEASE}. Run: git fetch --unshallow"
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    where = [sys.executable, "-c", "import spades; print(spades.__file__)"]
    found = subprocess.check_output(["env", f"PYTHONPATH={folder / 'service'}", *where], text=True)
    assert found.startswith(str(folder))
    return folder / "service"


@pytest.mark.parametrize("order", ORDERS)
def test_nothing_is_lost_doubled_or_answered_with_500(release, tmp_path, order):
    plan = Plan(
        Standalone,
        ORDERS[order],
        moves=600,
        clients=8,
        apis=2,
        hands=2,
        tables=RELEASED_TABLES,
        release=release,
    )
    outcome = carry_out(plan, tmp_path)
    assert violations(outcome.evidence) == []
    assert min(outcome.games_at_once) > 0
    logs = "".join(log.read_text() for log in tmp_path.glob("*/output"))
    assert not [word for word in ("request_failed", "due_work_failed", "Exception in thread") if word in logs]
