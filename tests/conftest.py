"""Real servers for the tests: one shared by a whole run, and private ones that may be broken."""

import contextlib
import functools

import pytest

from tests.support.postgres import PostgresServer
from tests.support.process import Process
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.runtime import installed_runtime
from tests.support.server import ServerProcess
from tests.support.wire import Wire


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no servers, browsers or slow tests")
    parser.addoption("--browser-reruns", type=int, default=0, help="for a failed browser test")


def pytest_collection_modifyitems(config, items):
    for item in items:
        # A starved browser can miss a time limit. The summary names each test that needed this.
        if {"chromium", "open_phone"} & set(item.fixturenames):
            item.add_marker(pytest.mark.flaky(reruns=config.getoption("browser_reruns")))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)


def _is_quick(item):
    return not item.get_closest_marker("slow") and "chromium" not in item.fixturenames


@pytest.fixture(scope="session", autouse=True)
def no_servers_if_quick(pytestconfig):
    """Every server is a `Process`, so no list is needed of the tests that use one.

    Redis and PostgreSQL look for their programs first, and `--quick` installs neither.
    """
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            for server in (Process, RedisServer, PostgresServer):
                patch.setattr(server, "__init__", lambda *_, **__: pytest.skip("it needs a server"))
        yield


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def server(redis_server):
    with ServerProcess("--redis", redis_server.url, "--no-rate-limits") as node:
        yield node


@pytest.fixture
def cleanup():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def start_redis(cleanup, tmp_path_factory):
    """`start_redis(*extra_args)` gives a running `RedisServer` of this test's own."""

    def start(*extra_args, **options):
        directory = tmp_path_factory.mktemp("redis")
        return cleanup.enter_context(RedisServer(directory, *extra_args, **options))

    return start


@pytest.fixture
def start_server(cleanup, tmp_path_factory, request):
    """`start_server(*flags, env=, wait=)` gives a `ServerProcess` of this test's own.

    With no store among its flags or in `env`, it gets an empty data folder.
    """
    own_home = {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("home"))}

    def start(*flags, env=None, wait=True, port=None):
        has_shared = "redis_server" in request.fixturenames
        if not (has_shared and request.getfixturevalue("redis_server").url in flags):
            # Two stores with one archive would take each other's tournaments and rights.
            env = own_home | (env or {})
        if not {"--redis", "--data", "HOPSTAR_REDIS", "HOPSTAR_DATA"} & {*flags, *(env or ())}:
            flags = (*flags, "--data", tmp_path_factory.mktemp("data"))
        node = ServerProcess(*flags, env=env, port=port)
        cleanup.callback(node.close)
        return node.start(wait)

    return start


@pytest.fixture
def start_offline_server(start_server, pytestconfig):
    """As `start_server`, for a server that has the runtime and so offers offline play."""
    if pytestconfig.getoption("quick"):
        pytest.skip("it needs a server")
    return functools.partial(start_server, "--offline-runtime", installed_runtime())


@pytest.fixture
def start_proxy(cleanup):
    """`start_proxy(server_or_redis)` gives a `Proxy` in front of it."""
    return lambda target: cleanup.enter_context(Proxy(target.port))


@pytest.fixture
async def open_wire():
    """`await open_wire(server_or_proxy)` gives a `Wire` that has said `hello` with `fields`."""
    async with contextlib.AsyncExitStack() as stack:

        async def connect(target, encoding="msgpack", hello=True, **fields):
            wire = await stack.enter_async_context(await Wire.open(target.ws_url, encoding))
            if hello:
                await wire.hello(**fields)
            return wire

        yield connect
