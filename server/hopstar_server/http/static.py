"""The browser client's files. They are listed once, so no request can name any other."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from functools import cached_property
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.requests import Request
from starlette.responses import Response

from hopstar_server.http.bundling import link

_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
}


class Asset:
    """A file in memory. Unlike with Starlette's `StaticFiles`, it is compressed only once."""

    def __init__(self, body: bytes, content_type: str) -> None:
        self.body = body
        self.content_type = content_type
        self.etag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def respond_to(self, request: Request) -> Response:
        # Files have no version in their names, so a browser must ask whether its copy is current.
        headers = {"ETag": self.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if self.etag.removeprefix("W/") in ",".join(request.headers.getlist("If-None-Match")):
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        headers["Content-Type"] = self.content_type
        if _GZIP.search(",".join(request.headers.getlist("Accept-Encoding"))):
            return Response(self.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return Response(self.body, headers=headers)


def load_assets() -> dict[str, Asset]:
    bodies = dict(_walk(files("hopstar_client") / "web", "/"))
    sources = {
        # A checkout on Windows may have other line ends.
        path: bodies[path].decode().replace("\r\n", "\n")
        for path in sorted(bodies)
        if path.endswith((".html", ".js", ".css"))
    }
    bodies |= {path: text.encode() for path, text in link(sources).items()}
    return {path: Asset(body, _TYPES[path.rpartition(".")[2]]) for path, body in bodies.items()}


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _walk(item, f"{prefix}{item.name}/")
        elif item.name.rpartition(".")[2] in _TYPES:
            yield prefix + item.name, item.read_bytes()
