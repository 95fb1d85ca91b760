"""The port as a browser meets it: files, their headers, and the check on origins."""

import gzip
import socket
from importlib.resources import files

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.fetching import fetch
from tests.support.frames import handshake
from tests.support.wire import Wire

SCRIPT = "/app/main.js"


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


def test_every_file_of_the_browser_client_is_served(server):
    web = files("hopstar_client") / "web"
    paths = [path for path in web.rglob("*") if path.is_file()]
    assert len(paths) > 10
    for path in paths:
        assert fetch(server.port, f"/{path.relative_to(web).as_posix()}").status == 200, path
    assert fetch(server.port, SCRIPT).headers["Content-Type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize("path", ["/?from=mail", "/r/K7MQ2XW9BD", "/r/k7mq2-xw9bd/?x=1"])
def test_an_invitation_opens_the_page(server, path):
    page = fetch(server.port, path)
    assert (page.status, page.body) == (200, fetch(server.port, "/index.html").body)


@pytest.mark.parametrize(
    "path",
    [
        "/../client.py",
        "/app/../../client.py",
        "/%2e%2e/client.py",
        "/..\\client.py",
        "/app/../index.html",
        "//index.html",
        "/index.html%00",
        "/app",
        "/app/",
        "/r/",
        "/metrics",
    ],
)
def test_nothing_outside_the_map_of_files_is_served(server, path):
    page = fetch(server.port, path)
    assert (page.status, page.body) == (404, b"There is no such page.\n")


@pytest.mark.parametrize("path", ["/", SCRIPT, "/missing", "/healthz"])
def test_every_answer_has_a_strict_policy(server, path):
    headers = fetch(server.port, path).headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == "'self' 'wasm-unsafe-eval'"
    assert policy["style-src"] == policy["worker-src"] == "'self'"
    host = f"127.0.0.1:{server.port}"
    assert policy["connect-src"] == f"'self' ws://{host} wss://{host}"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"


def test_a_host_header_cannot_loosen_the_policy(server):
    page = fetch(server.port, "/", Host="a; script-src *")
    assert page.headers["Content-Security-Policy"].endswith("connect-src 'self'")


def test_head_gives_the_length_and_no_body(server):
    head, _, body = raw(server, f"HEAD {SCRIPT} HTTP/1.0\r\n\r\n".encode()).partition(b"\r\n\r\n")
    head = head.title()  # Header names may come in any case.
    assert b"Content-Length: %d" % len(fetch(server.port, SCRIPT).body) in head
    assert body == b""


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE", "OPTIONS"])
def test_other_methods_are_refused(server, method):
    page = fetch(server.port, "/", method)
    assert (page.status, page.headers["Allow"]) == (405, "GET, HEAD")
    assert fetch(server.port, "/ws", method).status == 405


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01\x02\x00\x01\r\n",
        "GET /é HTTP/1.1\r\n\r\n".encode(),
        b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi",
        b"GET /ws HTTP/1.1\r\n\r\n",
    ],
)
def test_a_request_that_makes_no_sense_ends_only_its_own_connection(server, request_bytes):
    assert raw(server, request_bytes)[:10] in (b"", b"HTTP/1.1 4")
    assert server.ready()


def test_a_current_copy_is_not_sent_again(server):
    etag = fetch(server.port, SCRIPT).headers["ETag"]
    page = fetch(server.port, SCRIPT, If_None_Match=f'"other", {etag}')
    assert (page.status, page.body, page.headers["Cache-Control"]) == (304, b"", "no-cache")
    assert fetch(server.port, "/", If_None_Match=etag).status == 200


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [("br, gzip", True), ("gzip;q=0.5", True), ("gzip; q=0, br", False), ("identity", False)],
)
def test_files_are_compressed_for_those_who_accept_it(server, accepted, zipped):
    page = fetch(server.port, SCRIPT, Accept_Encoding=accepted)
    assert page.headers["Content-Encoding"] == ("gzip" if zipped else None)
    assert (gzip.decompress(page.body) if zipped else page.body) == fetch(server.port, SCRIPT).body


@pytest.mark.parametrize(
    "origin",
    ["own", None, "https://hopstar.example", "https://friend.example", "http://localhost:3000"],
)
async def test_the_servers_own_page_and_allowed_sites_may_connect(strict, origin):
    origin = strict.url if origin == "own" else origin
    async with await Wire.open(strict.ws_url, origin=origin) as wire:
        assert (await wire.hello())["share_url"] == "https://hopstar.example"


@pytest.mark.parametrize(
    "origin",
    ["null", "http://127.0.0.1:1", "http://friend.example", "https://friend.example.other.example"],
)
async def test_another_sites_page_may_not_connect(strict, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await Wire.open(strict.ws_url, origin=origin)


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("https://a", "a:443", True),
        ("http://a", "A:80", True),
        ("https://[::1]", "[::1]:443", True),
        ("http://a:443", "a:443", True),
        ("http://a", "a:443", False),
        ("https://a", "a:80", False),
        ("https://a", "a:8443", False),
    ],
)
def test_a_host_matches_the_origin_with_its_default_port(server, origin, host, allowed):
    request = handshake(server.ws_url)[1].replace(b"127.0.0.1:%d" % server.port, host.encode())
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(request[:-2] + f"Origin: {origin}\r\n\r\n".encode())
        assert connection.recv(12) == (b"HTTP/1.1 101" if allowed else b"HTTP/1.1 403")


async def test_the_websocket_has_one_path(server):
    with pytest.raises(InvalidStatus, match="404"):
        await Wire.open(server.ws_url + "x")
    assert fetch(server.port, "/ws").status == 426


async def test_a_client_with_no_known_subprotocol_is_told_the_choices(server):
    with pytest.raises(InvalidStatus, match="400") as refusal:
        await Wire.open(server.ws_url, subprotocols=["hopstar.v0"])
    assert b"hopstar.v1.json" in refusal.value.response.body
