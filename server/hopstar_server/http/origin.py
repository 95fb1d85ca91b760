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
