"""Servers with low limits. They trust loopback as a proxy, so each test has its own address."""

import contextlib
import itertools

import pytest

from tests.support.fetching import metric
from tests.support.ports import free_port
from tests.support.server import ServerProcess
from tests.support.wire import Wire

_households = itertools.count(1)


class LimitedServer(ServerProcess):
    """It has no limits but the ones given."""

    def __init__(self, folder, *flags, **limits):
        self.metrics_port = free_port()
        settings = ",".join(f"{name}={value}" for name, value in limits.items())
        super().__init__(
            *("--data", folder, "--metrics-port", self.metrics_port, "--cpu-workers", 1),
            *("--no-rate-limits", "--limit", settings, *flags),
        )

    def evictions(self, cause):
        return metric(self.metrics_port, f'hopstar_evictions_total{{cause="{cause}"}}')


@pytest.fixture(scope="session")
def limited(tmp_path_factory):
    """`limited(*flags, **limits)` gives a server that lasts for the whole run."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags, **limits: stack.enter_context(
            LimitedServer(tmp_path_factory.mktemp("data"), *flags, **limits)
        )


@pytest.fixture(scope="session")
def strict(limited):
    return limited(
        *("--trusted-proxy", "127.0.0.1", "--public-url", "https://Hopstar.example:443/"),
        *("--allow-origin", "https://friend.example", "--allow-origin", "http://localhost:3000"),
        backlog_bytes=200_000,
        connections_per_address=4,
        new_rooms_per_hour=3,
        wrong_codes_per_hour=2,
        chat_lines_per_minute=2,
        rooms_per_connection=2,
        spectators_per_room=1,
        events_per_room=6,
        cpu_seconds_per_minute=0.000001,
    )


@pytest.fixture
async def new_household():
    """`new_household(server)` gives a function that connects from one new address."""
    async with contextlib.AsyncExitStack() as stack:

        def household(server):
            headers = {"X-Forwarded-For": f"2001:db8:{next(_households):x}::1"}

            async def connect(**hello):
                wire = await Wire.open(server.ws_url, additional_headers=headers)
                await stack.enter_async_context(wire)
                await wire.hello(**hello)
                return wire

            return connect

        yield household


@pytest.fixture
def visit(new_household, strict):
    return new_household(strict)
