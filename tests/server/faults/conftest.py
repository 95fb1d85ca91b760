"""Two nodes on one Redis, which each test may break: they are mended before the next."""

import contextlib
import os
from typing import NamedTuple

import pytest

from tests.support.duel import Duel
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess
from tests.support.topologies import call

WRONG_CLOCK = """
import sys, time
real = time.time_ns
time.time_ns = lambda: real() + {seconds} * 10**9
time.time = lambda: time.time_ns() / 10**9
print("clock shifted by {seconds} s", file=sys.stderr)
"""


class Site(NamedTuple):
    """Node `a`'s clock is five minutes fast, and `b`'s five slow. `b` reaches Redis by `link`."""

    redis: RedisServer
    link: Proxy
    a: ServerProcess
    b: ServerProcess


@pytest.fixture(scope="session")
def breakable_site(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with contextlib.ExitStack() as stack:

        def node(url, seconds):
            folder = tmp_path_factory.mktemp("clock")
            (folder / "sitecustomize.py").write_text(WRONG_CLOCK.format(seconds=seconds))
            flags = "--no-rate-limits", "--cpu-workers", 1, "--limit", "backlog_bytes=32768"
            path = os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))
            places = "--redis", url, "--data", data
            process = ServerProcess(*places, *flags, env={"PYTHONPATH": path})
            return stack.enter_context(contextlib.closing(process))

        redis = stack.enter_context(RedisServer(tmp_path_factory.mktemp("redis")))
        link = stack.enter_context(Proxy(redis.port))
        yield Site(redis, link, node(redis.url, 300), node(link.redis_url, -300))


@pytest.fixture
def site(breakable_site):
    redis, link, *nodes = breakable_site
    link.resume()
    link.refusing = False
    redis.thaw() if redis.running else redis.start()
    call(redis, "CONFIG", "SET", "maxmemory", 0)
    for node in nodes:
        node.thaw() if node.running else node.start(wait=False)
    for node in nodes:
        node.wait_until(node.ready)
    earlier = [len(node.output()) for node in nodes]
    yield breakable_site
    for node, start in zip(nodes, earlier, strict=True):
        assert "Traceback" not in node.output()[start:]


@pytest.fixture
def start_duel(open_wire):
    """`await start_duel(first_node, second_node, moves=, **settings)` gives a `Duel`."""

    async def start(first, second, moves=2, **settings):
        return await Duel.begin(await open_wire(first), await open_wire(second), moves, **settings)

    return start


@pytest.fixture
def come_back(open_wire):
    """`await come_back(duel, seat, node)` takes the seat on a new connection, with a snapshot."""

    async def reconnect(duel, seat, node):
        return await duel.come_back(seat, await open_wire(node, hello=False))

    return reconnect
