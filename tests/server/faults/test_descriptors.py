"""A node whose limit on open files is nearly used up."""

import http.client
import json
import os
import resource
import signal
import socket
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.children import cpu_worker
from tests.support.fetching import fetch, metric
from tests.support.ports import HOST, free_port
from tests.support.turns import open_room, take_turn
from tests.support.waiting import PATIENCE, eventually
from tests.support.wire import Wire

LIMIT = 128
REFUSED = 'hopstar_evictions_total{cause="server_full"}'


@pytest.fixture
def start_cramped(start_server):
    def start(*flags):
        port = free_port()
        node = start_server("--metrics-port", port, "--limit", "hello_seconds=120", *flags)
        resource.prlimit(node.pid, resource.RLIMIT_NOFILE, (LIMIT, LIMIT))
        node.metrics_port = port
        return node

    return start


async def test_a_full_node_says_so_and_admits_people_again_when_others_leave(
    start_cramped, open_wire
):
    node, wires = start_cramped(), []

    async def fill():
        for _ in range(LIMIT):
            wires.append(await open_wire(node))

    with pytest.raises(InvalidStatus, match="503") as refusal:
        await fill()
    assert b"This server is full" in refusal.value.response.body
    assert metric(node.metrics_port, REFUSED) == 1
    (line,) = [json.loads(line) for line in node.output().splitlines() if "descriptors" in line]
    assert f"limit of {LIMIT} open files" in line["cause"]
    assert "ulimit -Hn" in line["cure"]

    page = fetch(node.port, "/")
    assert (page.status, page.headers["Connection"]) == (200, "close")
    async with await Wire.open(f"{node.ws_url}?refusal=close") as browser:
        assert await browser.closed() == 1013
        assert browser.socket.close_reason == "server_full"

    before = metric(node.metrics_port, "process_open_fds")
    for wire in wires[:10]:
        await wire.socket.close()
    await eventually(lambda: metric(node.metrics_port, "process_open_fds") < before - 5)
    await open_wire(node)


async def test_a_game_goes_on_while_connections_would_take_every_descriptor(
    start_cramped, start_redis, start_proxy, open_wire, cleanup
):
    link = start_proxy(start_redis())
    node = start_cramped("--redis", link.redis_url, "--cpu-workers", 1)
    ann = await open_wire(node)
    for _ in range(2 * LIMIT):
        last = cleanup.enter_context(socket.create_connection((HOST, node.port), PATIENCE))
    assert last.recv(1000).startswith(b"HTTP/1.1 503")

    # Each of these needs descriptors: connecting to Redis, a new worker, and a first import.
    accepted = link.accepted
    link.cut()
    await eventually(lambda: link.accepted >= accepted + 2)
    os.kill(cpu_worker(node), signal.SIGKILL)
    await ann.ok("qr", text="hello")
    room = await open_room(ann, cpu_pace_ms=0)
    await ann.ok("start", room=room)
    await take_turn(ann, room)
    await eventually(lambda: len(ann.all("moved")) >= 2)
    assert metric(node.metrics_port, REFUSED) >= LIMIT
    assert "Too many open files" not in node.output()


async def test_connections_that_are_only_kept_alive_make_way(start_cramped, open_wire, cleanup):
    node = start_cramped()
    for _ in range(2 * LIMIT):
        browser = cleanup.enter_context(closing(http.client.HTTPConnection(HOST, node.port)))
        browser.request("GET", "/healthz")
        assert browser.getresponse().read() == b"ok\n"
    for _ in range(20):
        await open_wire(node)
    assert metric(node.metrics_port, REFUSED) == 0
