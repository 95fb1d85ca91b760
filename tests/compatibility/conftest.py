import contextlib
import functools

import pytest

from tests.compatibility.samples import load_redis, load_sqlite
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """`serving(sample, store)` gives the run's one server on a copy of that sample's rooms."""

    def start(sample, store):
        folder = tmp_path_factory.mktemp(store)
        if store == "sqlite":
            load_sqlite(sample, folder)
            flags = "--data", folder
        else:
            url = stack.enter_context(RedisServer(folder)).url
            load_redis(sample, url)
            flags = "--redis", url
        return stack.enter_context(ServerProcess(*flags, "--no-rate-limits"))

    with contextlib.ExitStack() as stack:
        yield functools.cache(start)
