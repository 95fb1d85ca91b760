"""Each test runs on SQLite with one node, and on PostgreSQL and Redis with two."""

import contextlib
import functools

import pytest

from tests.server.archive.push_service import PushService
from tests.support.postgres import PostgresServer
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

FLAGS = "--no-rate-limits", "--cpu-workers=1"


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with PostgresServer(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.param


@pytest.fixture(scope="session")
def shared_nodes(request, tmp_path_factory, push_service):
    @functools.cache
    def start(database):
        folder = tmp_path_factory.mktemp("data")
        flags = *FLAGS, "--data", folder, "--push-origin", push_service.origin
        if database == "sqlite":
            return [stack.enter_context(ServerProcess(*flags))] * 2
        flags += "--redis", stack.enter_context(RedisServer(folder)).url
        flags += "--database", request.getfixturevalue("postgres").new_database()
        return [stack.enter_context(ServerProcess(*flags)) for _ in range(2)]

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def nodes(shared_nodes, database):
    """Where Ann connects, and where the others do."""
    return shared_nodes(database)


@pytest.fixture
def places(request, database, tmp_path, start_redis):
    """The flags that name an empty store and archive of this test's own."""
    if database == "sqlite":
        return "--data", tmp_path
    url = request.getfixturevalue("postgres").new_database()
    return "--data", tmp_path, "--redis", start_redis().url, "--database", url


@pytest.fixture
def own_node(places, start_server):
    return lambda *flags: start_server(*places, *FLAGS, *flags)


@pytest.fixture
async def ann(nodes, open_wire):
    return await open_wire(nodes[0], name="Ann")


@pytest.fixture
async def ben(nodes, open_wire):
    return await open_wire(nodes[1], "json", name="ベン")
