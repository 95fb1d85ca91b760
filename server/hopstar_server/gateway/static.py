"""The browser client's files. They are listed once, so no request can name any other."""

import gzip
import hashlib
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "png": "image/png",
}


class Asset:
    def __init__(self, body: bytes, content_type: str) -> None:
        self.body = body
        self.content_type = content_type
        self.etag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


def load_assets(folder: Traversable | None = None, prefix: str = "/") -> dict[str, Asset]:
    assets = {}
    for item in (folder or files("hopstar_client") / "web").iterdir():
        if item.is_dir():
            assets.update(load_assets(item, f"{prefix}{item.name}/"))
        elif content_type := _TYPES.get(item.name.rpartition(".")[2]):
            assets[prefix + item.name] = Asset(item.read_bytes(), content_type)
    return assets
