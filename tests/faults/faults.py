"""What goes wrong. Each fault strikes a run, makes sure that it took effect, and puts things back."""

import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from spades.store.ids import PARTITIONS
from spades.store.redis.nodes import TIMEOUT_SECONDS
from tests.faults import nuisances
from tests.faults.setups import RECOVERY_SECONDS
from tests.support.processes import eventually

# For this long, the games that one release has changed wait for its other half.
MIXED_SECONDS = 3
STEP_SECONDS = 20


def kill_api(run):
    api = random.choice(run.apis)
    api.kill()
    api.start().ready()


def kill_worker(run):
    worker = random.choice(run.workers)
    worker.kill()
    worker.start()


def stop_every_api(run):
    for api in run.apis:
        api.kill()
    with run.blackout():
        time.sleep(_outage_seconds())
    for api in run.apis:
        api.start()
    for api in run.apis:
        api.ready()


def fill_redis(run):
    for node in run.setup.nodes:
        node.client.config_set("maxmemory", 1)
    with run.blackout():
        time.sleep(_outage_seconds())
    for node in run.setup.nodes:
        node.client.config_set("maxmemory", 0)


def cut_off_one(run):
    """A partition between Redis and one API or worker. What is sent meanwhile arrives late."""
    with frozen(random.choice(list(run.setup.links.values()))):
        time.sleep(_outage_seconds())


def cut_off_every_api(run):
    """The workers still reach Redis."""
    with ExitStack() as stack:
        for name, link in run.setup.links.items():
            if name.startswith("api"):
                stack.enter_context(frozen(link))
        with run.blackout():
            time.sleep(_outage_seconds())


def cut_off_master(run):
    """It hears nothing until a replica has taken over, and then goes on as if it were the master."""
    masters = run.setup.masters()
    replicas = [node for node in run.setup.nodes if node not in masters]
    with frozen(random.choice(masters)):
        eventually(lambda: any(replica.is_master() for replica in replicas), RECOVERY_SECONDS)


def overlap(run):
    """A fault of the service's and one of Redis's, at once."""
    of_redis = [restart_redis, stall_redis, fill_redis, *([kill_master] if run.setup.replicas else [])]
    pair = random.choice([kill_api, kill_worker, stop_every_api]), random.choice(of_redis)
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda fault: fault(run), pair))


def _outage_seconds():
    """Past the clocks of the harness's games."""
    return random.uniform(2.5, 5)


def restart_redis(run):
    """kill -9, and back at once from its own files: usually before any replica can take over."""
    master = random.choice(run.setup.masters())
    master.kill()
    master.start()


def stall_redis(run):
    """Commands that have timed out are still in its sockets, and run when it wakes."""
    with frozen(random.choice(run.setup.masters())):
        time.sleep(TIMEOUT_SECONDS * random.uniform(1.3, 3))


def step_the_clock(run):
    """Redis's clock jumps ahead, and then back. Only the turns that are running at a step are excused."""
    with run.clock_ahead():
        with run.trouble(), run.trouble(ahead_seconds=STEP_SECONDS):
            run.setup.set_clock_ahead(STEP_SECONDS)
        time.sleep(STEP_SECONDS / 2)
        with run.trouble():
            run.setup.set_clock_ahead(0)
    # Or the next fault would seem to have struck the turns that were dated ahead.
    time.sleep(STEP_SECONDS)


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


def pipeline_waits(run):
    _suffer(run, nuisances.pipeline_waits)


def send_refused_messages(run):
    _suffer(run, nuisances.send_refused_messages)


def flood(run):
    _suffer(run, nuisances.flood)


def hog_the_worker(run):
    _suffer(run, nuisances.hog_the_worker)


def _suffer(run, nuisance):
    """For some clocks on end. A stranger is no excuse for any of them to run long."""
    with nuisances.during(nuisance, random.choice(run.apis).port):
        time.sleep(run.nuisance_seconds)


NUISANCES = [pipeline_waits, send_refused_messages, flood, hog_the_worker]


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
