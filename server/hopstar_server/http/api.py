"""The read-only API. `openapi.py` describes it."""

from functools import cached_property

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, Router

from hopstar_protocol import requests
from hopstar_protocol.encoding import JSON
from hopstar_server.features import reading
from hopstar_server.http import arguments, openapi
from hopstar_server.http.callers import Callers
from hopstar_server.http.static import Asset
from hopstar_server.site import Site

_READ_COST, _JOB_COST = 5, 20
# A game changes, and a player who is erased must not live on in a cache or a search engine.
_HEADERS = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}


def mount(callers: Callers, site: Site) -> Mount:
    api = _Api(callers)
    routes = [
        Route("/openapi.json", api.description),
        Route("/games/{room}.txt", api.record),
        Route("/games/{room}.png", api.picture),
        Route("/games/{room}", api.snapshot),
    ]
    other_sites = Middleware(
        CORSMiddleware,
        allow_origins=sorted(site.origins),
        allow_headers=["Authorization"],
        expose_headers=["Retry-After"],
    )
    return Mount("/api", Router(routes, redirect_slashes=False), middleware=[other_sites])


class _Api:
    def __init__(self, callers: Callers) -> None:
        self._callers = callers

    async def description(self, request: Request) -> Response:
        return self._description.respond_to(request)

    async def snapshot(self, request: Request) -> Response:
        caller = self._callers.visitor(request, _READ_COST)
        snapshot = await reading.snapshot(caller, arguments.read(requests.RoomRequest, request))
        return Response(JSON.encode(snapshot), headers=_HEADERS, media_type="application/json")

    async def record(self, request: Request) -> Response:
        caller = self._callers.visitor(request, _JOB_COST)
        text = await reading.record(caller, arguments.read(requests.Export, request))
        return Response(text, headers=_HEADERS, media_type="text/plain")

    async def picture(self, request: Request) -> Response:
        caller = self._callers.visitor(request, _JOB_COST)
        png = await reading.picture(caller, arguments.read(requests.RoomRequest, request))
        return Response(png, headers=_HEADERS, media_type="image/png")

    @cached_property
    def _description(self) -> Asset:
        return Asset(JSON.encode(openapi.description()), "application/json")
