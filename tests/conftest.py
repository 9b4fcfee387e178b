import pytest
from hypothesis import HealthCheck, settings

from tests.support.client import Client
from tests.support.processes import RedisCluster, RedisServer, Spades

pytest_plugins = ["tests.support.app"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--cluster", action="store_true", help="run the in-process tests on a Redis Cluster")
    parser.addoption("--valkey", action="store_true", help="use valkey-server for redis-server")


def pytest_configure(config):
    if config.getoption("--valkey"):
        RedisServer.program = "valkey-server"


@pytest.fixture(scope="session")
def shared_redis(request, tmp_path_factory):
    kind = RedisCluster if request.config.getoption("--cluster") else RedisServer
    with kind(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture
def redis(tmp_path):
    """A Redis of the test's own, to count the keys of or to stop."""
    with RedisServer(tmp_path / "redis") as own:
        yield own


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A whole `spades serve`, for tests that only use it."""
    with Spades("serve", tmp_path_factory.mktemp("serve")) as spades:
        yield spades.ready()


@pytest.fixture
def http(server):
    with Client(server.url) as client:
        yield client
