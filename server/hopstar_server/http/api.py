"""The read-only API. `openapi.py` describes it."""

from collections.abc import AsyncIterator
from functools import cached_property

from msgspec.structs import replace
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route, Router

from hopstar_protocol import requests
from hopstar_protocol.encoding import JSON
from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import Games, GamesOk
from hopstar_server.features import history, quotas, reading
from hopstar_server.features.caller import Caller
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
        Route("/games", api.games),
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

    async def games(self, request: Request) -> Response:
        caller = await self._callers.player(request, _READ_COST)
        wanted = arguments.read(Games, request)
        # Read before the response begins, so that a refusal still gets its status.
        lines = _game_lines(caller, wanted, await history.games(caller, wanted))
        return StreamingResponse(lines, headers=_HEADERS, media_type="application/x-ndjson")

    async def snapshot(self, request: Request) -> Response:
        caller = await self._callers.reader(request, _READ_COST)
        snapshot = await reading.snapshot(caller, arguments.read(requests.RoomRequest, request))
        return Response(JSON.encode(snapshot), headers=_HEADERS, media_type="application/json")

    async def record(self, request: Request) -> Response:
        caller = await self._callers.reader(request, _JOB_COST)
        text = await reading.record(caller, arguments.read(requests.Export, request))
        return Response(text, headers=_HEADERS, media_type="text/plain")

    async def picture(self, request: Request) -> Response:
        caller = await self._callers.reader(request, _JOB_COST)
        png = await reading.picture(caller, arguments.read(requests.RoomRequest, request))
        return Response(png, headers=_HEADERS, media_type="image/png")

    @cached_property
    def _description(self) -> Asset:
        return Asset(JSON.encode(openapi.description()), "application/json")


async def _game_lines(caller: Caller, wanted: Games, page: GamesOk) -> AsyncIterator[bytes]:
    """This page and all the later ones. Each is paid for as a request of its own."""
    while True:
        yield b"".join(JSON.encode(game) + b"\n" for game in page.games)
        if page.next is None:
            return
        try:
            quotas.take(caller.quotas.requests[caller.address], "requests", _READ_COST)
            page = await history.games(caller, replace(wanted, before=page.next))
        except Refusal as refusal:
            yield JSON.encode(refusal.to_error(None)) + b"\n"
            return
