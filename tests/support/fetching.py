"""Plain HTTP requests to a server on loopback, and its metrics."""

import http.client
from contextlib import closing
from typing import NamedTuple

from tests.support.ports import HOST
from tests.support.waiting import PATIENCE


class Page(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


def fetch(
    port: int, path: str, method: str = "GET", body: bytes | None = None, **headers: str
) -> Page:
    """The path is sent exactly as given. `If_None_Match=` means If-None-Match."""
    with closing(http.client.HTTPConnection(HOST, port, timeout=PATIENCE)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        response = connection.getresponse()
        return Page(response.status, response.headers, response.read())


def metric(port: int, series: str) -> float:
    """The value of a series, such as `hopstar_evictions_total{cause="flood"}`."""
    lines = fetch(port, "/metrics").body.decode().splitlines()
    return float(dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))[series])
