"""The address at which a request's sender reached this server."""

import re

from starlette.requests import Request

from hopstar_server.site import Site

_HOST = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")


def own_origin(site: Site, request: Request) -> str:
    """Such as `https://hopstar.example`, or empty if the request names no sensible host."""
    host = request.headers.get("Host", "").lower()
    if not _HOST.fullmatch(host):
        return ""
    https = f"https://{host.removesuffix(':443')}"
    # Anybody may send this header, but it changes only the answer to their own request.
    forwarded = request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")
    return https if forwarded or site.share_url == https else f"http://{host}"


def public_origin(site: Site, request: Request) -> str:
    """`--public-url`, or else the request's own origin, which may be a tunnel's."""
    # Only a `share_url` that the host gave is among the origins. Any other is the server's guess.
    if site.share_url and site.share_url in site.origins:
        return site.share_url
    return own_origin(site, request)
