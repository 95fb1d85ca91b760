"""The routes."""

from collections.abc import Mapping
from functools import partial
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from hopstar_protocol.errors import Refusal
from hopstar_server.features.quotas import Quotas
from hopstar_server.http import api, errors, offline, operator, previews, session
from hopstar_server.http.callers import Callers
from hopstar_server.http.headers import SecurityHeaders
from hopstar_server.http.static import load_assets
from hopstar_server.node.node import Node
from hopstar_server.offline.runtime import Runtime
from hopstar_server.site import Site

BODY_BYTES = 64 * 1024

# HAProxy's default health check uses OPTIONS.
_CHECK_METHODS = ["GET", "OPTIONS"]


def create_app(node: Node, quotas: Quotas, site: Site, runtime: Runtime | None = None) -> ASGIApp:
    assets, callers = load_assets(), Callers(node, quotas, site)
    if runtime:
        assets["/index.html"] = offline.offering(assets["/index.html"])
    room_page = partial(previews.serve, assets["/index.html"], callers, site)

    async def health(request: Request) -> Response:
        return _plain(HTTPStatus.OK, "ok")

    async def readiness(request: Request) -> Response:
        if node.context.store.ready:
            return _plain(HTTPStatus.OK, "ok")
        return _plain(HTTPStatus.SERVICE_UNAVAILABLE, "The store does not answer.")

    async def socket_without_upgrade(request: Request) -> Response:
        headers = {"Upgrade": "websocket", "Connection": "Upgrade, close"}
        return _plain(HTTPStatus.UPGRADE_REQUIRED, "Connect to /ws with a WebSocket.", headers)

    async def page(request: Request) -> Response:
        return assets["/index.html"].respond_to(request)

    async def file(request: Request) -> Response:
        if asset := assets.get(request.scope["path"]):
            return asset.respond_to(request)
        raise HTTPException(HTTPStatus.NOT_FOUND)

    routes = [
        Route("/healthz", health, methods=_CHECK_METHODS),
        Route("/readyz", readiness, methods=_CHECK_METHODS),
        Route("/ws", socket_without_upgrade),
        Route(session.PATH, partial(session.serve, site), methods=["GET", "PUT"]),
        Route("/", page),
        Route("/r/{room}", room_page),
        Route("/r/{room}/", room_page),
        api.mount(callers, site),
        *operator.routes(callers),
        *([offline.route(assets, runtime)] if runtime else []),
        Route("/{path:path}", file),
    ]
    handlers = {
        HTTPStatus.NOT_FOUND: _not_found,
        HTTPStatus.METHOD_NOT_ALLOWED: _wrong_method,
        Refusal: errors.refuse,
        ClientDisconnect: _cut_short,
    }
    return SecurityHeaders(
        Starlette(routes=routes, exception_handlers=handlers, max_body_size=BODY_BYTES)
    )


async def _not_found(request: Request, error: Exception) -> Response:
    return _plain(HTTPStatus.NOT_FOUND, "There is no such page.")


async def _wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    assert error.headers
    allowed = ", ".join(sorted(error.headers["Allow"].split(", ")))
    # Closing saves reading a body that nobody wants.
    headers = {"Allow": allowed, "Connection": "close"}
    return _plain(HTTPStatus.METHOD_NOT_ALLOWED, f"The methods here are {allowed}.", headers)


async def _cut_short(request: Request, error: Exception) -> Response:
    return _plain(HTTPStatus.BAD_REQUEST, "The request's body was cut short.")


def _plain(status: HTTPStatus, text: str, headers: Mapping[str, str] | None = None) -> Response:
    return PlainTextResponse(f"{text}\n", status, {"Cache-Control": "no-store", **(headers or {})})
