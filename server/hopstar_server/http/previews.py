"""A room's page: the browser client, with the Open Graph tags that messengers read."""

import html
import re
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import RoomRequest
from hopstar_server.features import invitations, pictures
from hopstar_server.features.invitations import Invitation
from hopstar_server.http import arguments
from hopstar_server.http.callers import Callers
from hopstar_server.http.origin import public_origin
from hopstar_server.http.static import Asset
from hopstar_server.site import Site

_COST = 5
_GENERAL_TAGS = re.compile(rb' *<meta (property="og:|name="(description"|twitter:))[^>]*>\n?')
_LANGUAGE = re.compile(r"(?:^|,)\s*([a-z]+)")


async def serve(page: Asset, callers: Callers, site: Site, request: Request) -> Response:
    with suppress(Refusal):
        caller, room = callers.visitor(request, _COST), arguments.read(RoomRequest, request)
        if invitation := await invitations.describe(caller, room, _languages(request)):
            tags = _tags(invitation, public_origin(site, request))
            # Some crawlers read only a page's beginning.
            body = _GENERAL_TAGS.sub(b"", page.body).replace(b"<title>", tags + b"<title>", 1)
            page = Asset(body, page.content_type)
    response = page.respond_to(request)
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["X-Robots-Tag"] = "noindex"
    return response


def _languages(request: Request) -> list[str]:
    """In the order given, as every browser puts its best first."""
    # LINE's crawler names no language, and most of its users read Japanese.
    if "line-poker" in request.headers.get("User-Agent", ""):
        return ["ja"]
    return _LANGUAGE.findall(request.headers.get("Accept-Language", "").lower())


def _tags(invitation: Invitation, origin: str) -> bytes:
    properties = {
        "og:type": "website",
        "og:site_name": "Hopstar",
        "og:title": invitation.title,
        "og:description": invitation.description,
        "og:url": f"{origin}/r/{invitation.room}",
        # Messengers keep a picture by its address.
        "og:image": f"{origin}/api/games/{invitation.room}.png?ply={invitation.ply}",
        "og:image:type": "image/png",
        "og:image:width": str(pictures.WIDTH),
        "og:image:height": str(pictures.HEIGHT),
    }
    tags = [
        f'<meta property="{name}" content="{html.escape(value)}">'
        for name, value in properties.items()
    ]
    tags.append('<meta name="twitter:card" content="summary_large_image">')
    return "".join(f"{tag}\n    " for tag in tags).encode()
