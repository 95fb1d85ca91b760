"""The download for offline play: the client, the runtime and our Python, in parts.

A part is named by its hash. So a download goes on where it stopped, from any node, and a new
version costs only the parts that changed.
"""

import asyncio
import hashlib
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hopstar_server.http.static import Asset
from hopstar_server.offline.runtime import Runtime
from hopstar_server.offline.source import source_archive

PART_BYTES = 512 * 1024
"""A phone that is throttled to 128 kbit/s gets one within the time allowed for a response."""

_BINARY = "application/octet-stream"
_TYPES = {"mjs": "text/javascript", "json": "application/json", "wasm": "application/wasm"}


class Part(msgspec.Struct):
    sha256: str
    bytes: int
    gzipped: int


class Pack(msgspec.Struct):
    """Files that change together, end to end. Each is its path, its type and its length."""

    files: list[tuple[str, str, int]]
    parts: list[Part]


def offering(page: Asset) -> Asset:
    """The page, with the mark by which it knows that there is a download."""
    return Asset(page.body.replace(b"<html ", b"<html data-offline ", 1), page.content_type)


def route(client: Mapping[str, Asset], runtime: Runtime) -> Route:
    @cache
    def packing() -> asyncio.Future[dict[str, Asset]]:
        # It takes about a second, nearly all in zlib, which lets the event loop run.
        return asyncio.ensure_future(asyncio.to_thread(_download, client, runtime))

    async def serve(request: Request) -> Response:
        if asset := (await asyncio.shield(packing())).get(request.scope["path"]):
            return asset.respond_to(request)
        raise HTTPException(HTTPStatus.NOT_FOUND)

    return Route("/offline/{name:path}", serve)


def _download(client: Mapping[str, Asset], runtime: Runtime) -> dict[str, Asset]:
    python = {
        f"/offline/{name}": Asset(body, _TYPES.get(name.rpartition(".")[2], _BINARY))
        for name, body in runtime.files().items()
    }
    ours = {"/offline/hopstar.zip": Asset(source_archive(), _BINARY)}
    served = python | ours
    for asset in served.values():
        _ = asset.gzipped
    packs = [_pack(files, served) for files in (client, ours, python)]
    # Not of the compressed sizes, which differ between builds of zlib.
    contents = [(pack.files, [part.sha256 for part in pack.parts]) for pack in packs]
    version = hashlib.sha256(msgspec.json.encode(contents)).hexdigest()[:16]
    manifest = msgspec.json.encode({"version": version, "packs": packs})
    return served | {"/offline/manifest.json": Asset(manifest, _TYPES["json"])}


def _pack(files: Mapping[str, Asset], served: dict[str, Asset]) -> Pack:
    """Its parts are added to `served`."""
    paths = sorted(files)
    whole = b"".join(files[path].body for path in paths)
    pack = Pack([(path, files[path].content_type, len(files[path].body)) for path in paths], [])
    for start in range(0, len(whole), PART_BYTES):
        part = Asset(whole[start : start + PART_BYTES], _BINARY)
        digest = hashlib.sha256(part.body).hexdigest()
        served[f"/offline/parts/{digest}"] = part
        pack.parts.append(Part(digest, len(part.body), len(part.gzipped)))
    return pack
