"""Connections as browsers and proxies use them: kept alive, with bodies, and within limits."""

import http.client
import socket
from contextlib import closing, suppress

import pytest

from hopstar_server.http.app import BODY_BYTES
from hopstar_server.http.server import HEAD_BYTES
from tests.support.fetching import fetch
from tests.support.frames import handshake
from tests.support.ports import HOST, free_port
from tests.support.waiting import PATIENCE, eventually_sync

CHECK = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


def connect(server):
    return socket.create_connection((HOST, server.port), timeout=PATIENCE)


def read_to_the_end(connection):
    received = b""
    with suppress(ConnectionResetError):
        while data := connection.recv(65_536):
            received += data
    return received


def read_check(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.read()


def test_one_connection_fetches_many_files(server):
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=PATIENCE)) as connection:
        ports = set()
        for path in ("/", "/icon.svg", "/missing", "/readyz") * 50:
            connection.request("GET", path, headers={"Cookie": "x" * 1000})
            assert connection.getresponse().read()
            ports.add(connection.sock.getsockname())
    assert len(ports) == 1


def test_a_connection_that_has_fetched_a_file_can_become_a_websocket(server):
    with connect(server) as connection:
        connection.sendall(CHECK)
        assert read_check(connection) == b"ok\n"
        connection.sendall(handshake(server.ws_url)[1])
        assert connection.recv(12) == b"HTTP/1.1 101"


@pytest.mark.parametrize(("size", "status"), [(2, 405), (BODY_BYTES, 405), (BODY_BYTES + 1, 413)])
def test_a_post_gets_an_answer(server, size, status):
    with connect(server) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\nhi" % size)
        answer = read_to_the_end(connection)
    assert answer.startswith(b"HTTP/1.1 %d" % status)
    assert b"content-security-policy" in answer


def test_a_body_that_no_route_wants_is_not_read_for_ever(server):
    with connect(server) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n")
        assert read_to_the_end(connection).endswith(b"ok\n")


def test_options_gets_the_status_of_a_health_check(server, start_server):
    assert fetch(server.port, "/readyz", "OPTIONS").status == 200
    waiting = start_server("--redis", f"redis://{HOST}:{free_port()}", wait=False)
    waiting.wait_until(lambda: "waiting for Redis" in waiting.output())
    assert fetch(waiting.port, "/readyz", "OPTIONS").status == 503
    assert fetch(waiting.port, "/healthz", "OPTIONS").status == 200


def test_headers_past_their_limit_are_refused_with_the_cause(server):
    assert fetch(server.port, "/", Cookie="x" * (HEAD_BYTES - 200)).status == 200
    with connect(server) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(HEAD_BYTES + 1, b"x"))
        assert read_to_the_end(connection).endswith(b"may have %d bytes." % HEAD_BYTES)


def test_a_few_requests_may_be_pipelined_but_not_a_flood(server):
    with connect(server) as connection:
        connection.sendall(CHECK * 4 + b"GET /healthz HTTP/1.0\r\n\r\n")
        assert read_to_the_end(connection).count(b"200 OK") == 5
    with connect(server) as connection:
        connection.sendall(CHECK * 500)
        assert read_to_the_end(connection).count(b"200 OK") < 500


def test_a_request_that_is_never_finished_is_cut_off(limited):
    impatient = limited(hello_seconds=1)
    with connect(impatient) as first, connect(impatient) as later:
        first.sendall(CHECK[:-2])
        later.sendall(CHECK)
        assert read_check(later) == b"ok\n"
        later.sendall(CHECK[:-2])
        assert read_to_the_end(first) == read_to_the_end(later) == b""


def test_an_idle_connection_does_not_hold_up_a_drain(start_server):
    node = start_server()
    with connect(node) as connection:
        connection.sendall(CHECK)
        assert read_check(connection) == b"ok\n"
        assert node.terminate() == 0
        assert read_to_the_end(connection) == b""
    eventually_sync(lambda: "stopped" in node.output())
    assert "Traceback" not in node.output()
