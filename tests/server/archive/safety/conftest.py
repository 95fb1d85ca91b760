"""Servers of their own, as these tests change what a whole server allows."""

import contextlib
import functools

import pytest

from tests.server.archive.conftest import FLAGS
from tests.support.operator import Desk, new_secret
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess

LIMITS = "--trusted-proxy", "127.0.0.1", "--limit", "reports_per_hour=3,wrong_codes_per_hour=50"


@pytest.fixture(scope="session")
def operated(request, tmp_path_factory):
    @functools.cache
    def start(database):
        folder = tmp_path_factory.mktemp("data")
        places = "--data", folder
        if database == "postgres":
            places += "--redis", stack.enter_context(RedisServer(folder)).url
            places += "--database", request.getfixturevalue("postgres").new_database()
        count = 2 if database == "postgres" else 1
        nodes = [stack.enter_context(ServerProcess(*places, *FLAGS, *LIMITS)) for _ in range(count)]
        return [nodes[0], nodes[-1]], new_secret(*places)

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def nodes(operated, database):
    return operated(database)[0]


@pytest.fixture
async def desk(operated, database, nodes):
    """The operator is on Ann's node, and so not on Ben's."""
    desk = Desk(nodes[0], operated(database)[1])
    yield desk
    for name, on in ("lobby", True), ("quick_match", True), ("invitation_only", False):
        await desk.ok("switch", name=name, on=on)
