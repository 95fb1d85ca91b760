import contextlib

import pytest

from hopstar_client import Client


@pytest.fixture
async def connect(server):
    """`await connect(*nodes, **options)` gives a connected client, of the shared server if none."""
    async with contextlib.AsyncExitStack() as stack:

        def open_client(*nodes, **options):
            addresses = [node.url for node in nodes or [server]]
            return stack.enter_async_context(Client(*addresses, **options))

        yield open_client


@pytest.fixture
def proxy(server, start_proxy):
    return start_proxy(server)
