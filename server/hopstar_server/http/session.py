"""`/session` keeps a browser's profiles in a cookie.

Safari deletes what scripts have stored after a week without a visit, but not a cookie that a
server has set. The server only hands the cookie's contents back: it stores nothing, and no other
route takes the cookie as proof of who is asking.
"""

import base64
from http import HTTPStatus
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from hopstar_protocol import limits
from hopstar_protocol.encoding import JSON
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import Token
from hopstar_protocol.text import require_printable
from hopstar_server.http import arguments
from hopstar_server.http.origin import own_origin
from hopstar_server.site import Site

PATH = "/session"
PROFILES = 8
_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers keep a cookie."""
_HEADERS = {"Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin"}


class Profile(Struct, frozen=True):
    token: Token
    name: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] | None = None

    def __post_init__(self) -> None:
        require_printable("name", self.name or "")


class Session(Struct, frozen=True):
    profiles: Annotated[tuple[Profile, ...], Meta(max_length=PROFILES)]


class _Cookie(Struct, array_like=True):
    """A browser does not say whether a cookie is `Secure`, so it is noted for the renewal."""

    secure: bool
    session: Session


async def serve(site: Site, request: Request) -> Response:
    _require_own_page(site, request)
    secure = own_origin(site, request).startswith("https:")
    if request.method == "PUT":
        secure = secure or request.headers.get("Origin", "").startswith("https:")
        response = Response(None, HTTPStatus.NO_CONTENT, _HEADERS)
        _set_cookie(request, response, _Cookie(secure, await arguments.read_body(Session, request)))
        return response
    cookie = _read_cookie(request)
    body = JSON.encode(cookie.session if cookie else Session(()))
    response = Response(body, headers=_HEADERS, media_type="application/json")
    if cookie:
        _set_cookie(request, response, _Cookie(secure or cookie.secure, cookie.session))
    return response


def _require_own_page(site: Site, request: Request) -> None:
    headers = request.headers
    # This comes first, as under our referrer policy our own page's origin may be sent as null.
    if "Sec-Fetch-Site" in headers:
        own = headers["Sec-Fetch-Site"] == "same-origin"
    else:
        own = site.allows_origin(headers.get("Origin", ""), headers.get("Host", ""))
    if not own:
        raise Refusal("not_allowed", "Only this server's own page may use its cookie.", "origin")


def _read_cookie(request: Request) -> _Cookie | None:
    try:
        packed = base64.urlsafe_b64decode(request.cookies.get(_cookie_name(request), "") + "==")
        return msgspec.msgpack.decode(packed, type=_Cookie)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


def _set_cookie(request: Request, response: Response, cookie: _Cookie) -> None:
    # MessagePack escapes nothing, so even the longest tokens and names fit in a cookie's 4 KB.
    value = base64.urlsafe_b64encode(msgspec.msgpack.encode(cookie)).decode().rstrip("=")
    response.set_cookie(
        _cookie_name(request),
        value,
        max_age=_SECONDS if cookie.session.profiles else 0,
        path=PATH,
        secure=cookie.secure,
        httponly=True,
        samesite="lax",
    )


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, so servers on one machine each need their own name."""
    port = request.headers.get("Host", "").rpartition(":")[2]
    is_port = port.isascii() and port.isdigit() and port not in ("80", "443")
    return f"hopstar-{port[:5]}" if is_port else "hopstar"
