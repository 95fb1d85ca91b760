"""Servers' addresses and invitation links, as people paste them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qs, unquote, urlsplit

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal

DEFAULT_SERVER = "http://127.0.0.1:8765"

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_PATH = re.compile(r"(?P<prefix>.*?)(/ws|/r/(?P<room>[^/]+))?/*", re.DOTALL)


def read_server(address: str) -> str:
    """The server's http(s) address, from that, its WebSocket's, `host:port` or a link."""
    text = _folded(address)
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in _SCHEMES and parts.port != 0 and parts.hostname
        if usable and usable.encode("idna") and " " not in parts.netloc:
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{_path_part(parts.path, 'prefix')}"
    except ValueError:
        pass
    shown = text.partition("#")[0]
    raise ValueError(f"A server's address looks like {DEFAULT_SERVER}, not {shown!r}.")


def socket_url(server: str) -> str:
    return f"ws{server.removeprefix('http')}/ws"


def is_local(server: str) -> bool:
    return urlsplit(server).hostname in ("127.0.0.1", "::1", "localhost")


def invitation_link(server: str, share_url: str | None, code: str) -> str:
    """An address that works from afar beats the server's own idea, which may be behind NAT."""
    shared = share_url if share_url and is_local(server) else server
    return f"{shared.rstrip('/')}/r/{code}"


@dataclass(frozen=True, slots=True)
class Invitation:
    """A room. A link also names its `server`, and a private link has a `key`."""

    room: str
    server: str | None = None
    key: str | None = None

    @classmethod
    def read(cls, code_or_link: str) -> Self:
        text = _folded(code_or_link)
        if "/" not in text:
            return cls(read_code(text))
        try:
            server = read_server(text)
        except ValueError as error:
            raise Refusal("unknown_room", str(error)) from None
        parts = urlsplit(text)
        code = _path_part(parts.path, "room")
        if not code:
            raise Refusal("unknown_room", "An invitation link ends in /r/ and the room's code.")
        keys = parse_qs(parts.fragment).get("key")
        return cls(read_code(unquote(code)), server, keys[0] if keys else None)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def _path_part(path: str, name: str) -> str:
    match = _PATH.fullmatch(path)
    return (match and match[name]) or ""
