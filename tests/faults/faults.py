"""What goes wrong. Each fault strikes a run, makes sure that it took effect, and puts things back."""

import random
import shutil
import signal
import time
from contextlib import contextmanager

from spades.store.ids import PARTITIONS
from spades.store.nodes import TIMEOUT_SECONDS
from tests.faults.setups import RECOVERY_SECONDS
from tests.support.processes import eventually

# For this long, the games that one release has changed wait for its other half.
MIXED_SECONDS = 3


def kill_api(run):
    api = random.choice(run.apis)
    api.kill()
    api.start().ready()


def kill_worker(run):
    worker = random.choice(run.workers)
    worker.kill()
    worker.start()


def restart_redis(run):
    """kill -9, and back at once from its own files: usually before any replica can take over."""
    master = random.choice(run.setup.masters())
    master.kill()
    master.start()


def stall_redis(run):
    """Commands that have timed out are still in its sockets, and run when it wakes."""
    with frozen(random.choice(run.setup.masters())):
        time.sleep(TIMEOUT_SECONDS * random.uniform(1.3, 3))


def force_failover(run):
    run.setup.force_failover()


def kill_master(run):
    """It stays dead until a replica has taken over, and then comes back believing that it is the master."""
    masters = run.setup.masters()
    replicas = [node for node in run.setup.nodes if node not in masters]
    master = random.choice(masters)
    master.kill()
    eventually(lambda: any(replica.is_master() for replica in replicas), RECOVERY_SECONDS)
    master.start()


def move_slots(run):
    for partition in random.sample(range(PARTITIONS), 4):
        finish = run.setup.begin_move(partition)
        time.sleep(random.uniform(0, 0.5))
        finish()


def upgrade_api_then_worker(run):
    _upgrade_one(run.apis).ready()
    time.sleep(MIXED_SECONDS)
    _upgrade_one(run.workers)


def upgrade_worker_then_api(run):
    _upgrade_one(run.workers)
    time.sleep(MIXED_SECONDS)
    _upgrade_one(run.apis).ready()


def _upgrade_one(processes):
    """The next that is still on the plan's release gets SIGTERM, and comes back on this code."""
    old = next(process for process in processes if process.command[0] == "env")
    assert old.stop() == 0
    old.command = old.command[2:]
    return old.start()


def plant_loss(run):
    """No set-up survives this: Redis comes back with an older copy of its files. The checks must object."""
    (master,) = run.setup.nodes
    files, copy = master.folder / "appendonlydir", master.folder / "older"
    with frozen(master):
        shutil.copytree(files, copy)
    # More than the one answer that each client could have had on its way.
    run.wait_for_moves(run.acknowledged() + 2 * len(run.players))
    master.kill()
    shutil.rmtree(files)
    copy.rename(files)
    master.start()


@contextmanager
def frozen(process):
    process.popen.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.popen.send_signal(signal.SIGCONT)
