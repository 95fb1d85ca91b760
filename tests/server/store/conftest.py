import asyncio
import contextlib
import uuid

import pytest
from structlog.testing import capture_logs

from hopstar_server.store.redis.store import RedisStore
from hopstar_server.store.redis.url import parse_url
from hopstar_server.store.sqlite.store import SqliteStore
from tests.support.redis import RedisServer
from tests.support.topologies import Cluster, Sentinel
from tests.support.waiting import eventually


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(
            lambda *args: stack.enter_context(RedisServer(tmp_path_factory.mktemp("shard"), *args))
        )


@pytest.fixture(scope="session")
def sentinel(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Sentinel(
            lambda *args, **options: stack.enter_context(
                RedisServer(tmp_path_factory.mktemp("member"), *args, **options)
            ),
            replicas=0,
        )


@pytest.fixture(scope="session")
def single(tmp_path_factory):
    """Apart from the Redis of the shared server, whose lobby would show through."""
    with RedisServer(tmp_path_factory.mktemp("single")) as redis:
        yield redis


@pytest.fixture
async def open_store():
    """`await open_store(url_or_store)` gives it open, until the test ends."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(target):
            store = RedisStore(parse_url(target)) if isinstance(target, str) else target
            stack.push_async_callback(store.close)
            await store.open()
            return store

        yield start


@pytest.fixture(params=["sqlite", "single", "sentinel", "cluster"])
def place(request, tmp_path):
    """`place()` gives what `open_store` takes, for each kind of store in turn."""
    if request.param == "sqlite":
        return lambda: SqliteStore(tmp_path)
    url = request.getfixturevalue(request.param).url
    return lambda: url


@pytest.fixture
async def store(place, open_store):
    return await open_store(place())


@pytest.fixture
async def begin_opening(open_store):
    """`await begin_opening(url)` gives the task that opens it, and why it says that it waits."""
    tasks = []

    async def begin(url):
        def causes():
            if opening.done():
                opening.result()
            return [line["cause"] for line in lines if line["event"] == "waiting for Redis"]

        for earlier in tasks:
            earlier.cancel()
        with capture_logs() as lines:
            tasks.append(opening := asyncio.create_task(open_store(url)))
            return opening, (await eventually(causes))[0]

    yield begin
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
def room():
    return uuid.uuid4().hex
