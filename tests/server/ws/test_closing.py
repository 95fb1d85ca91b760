"""Clients that end a connection while the server still has output for them."""

import socket

import pytest
from websockets.frames import Frame, Opcode

from hopstar_server.features.quotas import Quotas
from hopstar_server.limits import Limits
from hopstar_server.node.context import Context
from hopstar_server.node.node import Node
from hopstar_server.site import Site
from hopstar_server.ws.gateway import Gateway
from tests.support.fetching import metric
from tests.support.frames import Recorder, handshake, masked
from tests.support.waiting import PATIENCE, eventually, eventually_sync

GOODBYE = (1000).to_bytes(2)
PINGS = 36_000
"""Their pongs are more than the kernel holds for a socket."""


@pytest.fixture(scope="session")
def patient(limited):
    return limited(backlog_bytes=2**24, heartbeat_seconds=600, hello_seconds=600)


@pytest.fixture
def behind(patient):
    """A client that has asked for megabytes, and read none of them."""
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
        client.settimeout(PATIENCE)
        client.connect(("127.0.0.1", patient.port))
        client.sendall(handshake(patient.ws_url)[1])
        assert b" 101 " in client.recv(4096)
        client.sendall(masked(bytes(125), Opcode.PING) * PINGS)
        yield client


def test_one_that_stops_sending_and_never_reads_is_dropped(patient, behind):
    behind.shutdown(socket.SHUT_WR)
    eventually_sync(lambda: metric(patient.metrics_port, "hopstar_connections") == 0)


async def test_one_that_closes_is_left_to_read_what_it_was_sent():
    node = Node(Context(store=None, cpus=None, limits=Limits(), lifetimes=None))
    gateway, transport = Gateway(node, Quotas(Limits()), Site()), Recorder()
    connection = gateway.new_connection()
    connection.connection_made(transport)
    connection.data_received(handshake()[1])
    assert gateway.connections == 1
    connection.data_received(masked(GOODBYE, Opcode.CLOSE))
    await eventually(lambda: gateway.connections == 0)
    assert transport.written.endswith(Frame(Opcode.CLOSE, GOODBYE).serialize(mask=False))
    assert not transport.aborted
