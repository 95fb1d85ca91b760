import pytest

from tests.support.server import ServerProcess


@pytest.fixture(scope="session")
def embedded_server(tmp_path_factory):
    with ServerProcess("--data", tmp_path_factory.mktemp("data"), "--no-rate-limits") as node:
        yield node


@pytest.fixture(scope="session")
def second_server(redis_server):
    with ServerProcess("--redis", redis_server.url, "--no-rate-limits") as node:
        yield node


@pytest.fixture(params=["sqlite", "two nodes"])
def nodes(request):
    """Where Ann and where the others connect: one embedded server, or two nodes on one Redis."""
    names = ["embedded_server"] * 2 if request.param == "sqlite" else ["server", "second_server"]
    return [request.getfixturevalue(name) for name in names]


@pytest.fixture
async def ann(nodes, open_wire):
    return await open_wire(nodes[0], "msgpack", name="Ann")


@pytest.fixture
async def ben(nodes, open_wire):
    return await open_wire(nodes[1], "json", name="ベン")


@pytest.fixture
async def cho(nodes, open_wire):
    return await open_wire(nodes[1], "msgpack", name="Cho")


@pytest.fixture
async def room(ann, ben):
    """A game that Ann and Ben have just begun."""
    code = (await ann.ok("create", game="diamond", seats=["me", "open"]))["room"]
    await ben.ok("join", room=code)
    await ann.until("started")
    return code


@pytest.fixture(params=["sqlite", "redis"])
def restartable(request, start_server):
    flags = (
        ("--redis", request.getfixturevalue("redis_server").url) if request.param == "redis" else ()
    )
    return start_server(*flags, "--no-rate-limits")
