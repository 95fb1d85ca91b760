"""Answers to plain HTTP requests."""

import re
from collections.abc import Callable
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from hopstar_server.gateway.static import Asset, load_assets

_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_INVITATION = re.compile(r"/r/[^/]+/?")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)


class Pages:
    def __init__(self, ready: Callable[[], bool]) -> None:
        self._ready = ready
        self._assets = load_assets()

    def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = plain(request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD work here.")
            response.headers["Allow"] = "GET, HEAD"
            return response
        if path == "/healthz" or (path == "/readyz" and self._ready()):
            return plain(request, HTTPStatus.OK, "ok")
        if path == "/readyz":
            return plain(request, HTTPStatus.SERVICE_UNAVAILABLE, "The store does not answer.")
        if path == "/" or _INVITATION.fullmatch(path):
            path = "/index.html"
        if asset := self._assets.get(path):
            return _send(request, asset)
        return plain(request, HTTPStatus.NOT_FOUND, "There is no such page.")


def header(request: Request, name: str) -> str:
    """Indexing `Headers` raises when one is repeated."""
    return ", ".join(request.headers.get_all(name))


def plain(request: Request, status: HTTPStatus, text: str) -> Response:
    fields = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(request, status, fields, f"{text}\n".encode())


def _send(request: Request, asset: Asset) -> Response:
    # Files have no version in their names, so a browser must ask whether its copy is current.
    fields = {"ETag": asset.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if asset.etag.removeprefix("W/") in header(request, "If-None-Match"):
        return _response(request, HTTPStatus.NOT_MODIFIED, fields, None)
    fields["Content-Type"] = asset.content_type
    if _GZIP.search(header(request, "Accept-Encoding")):
        return _response(
            request, HTTPStatus.OK, fields | {"Content-Encoding": "gzip"}, asset.gzipped
        )
    return _response(request, HTTPStatus.OK, fields, asset.body)


def _response(
    request: Request, status: HTTPStatus, fields: dict[str, str], body: bytes | None
) -> Response:
    host = header(request, "Host")
    # Safari before 15.4 does not take 'self' to cover WebSockets.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    headers = Headers(fields)
    headers["Content-Security-Policy"] = _POLICY + sockets
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"
    headers["Connection"] = "close"
    if body is not None:
        headers["Content-Length"] = str(len(body))
    sent = body if body and request.method != "HEAD" else b""
    return Response(status.value, status.phrase, headers, sent)
