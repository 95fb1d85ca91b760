"""uvicorn, run inside the node's event loop on a socket that is already bound.

This extends uvicorn's private protocol class, so `pyproject.toml` caps its version.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Any

import httptools
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hopstar_server import descriptors
from hopstar_server.descriptors import Pressure
from hopstar_server.errors import FULL

HEAD_BYTES = 32 * 1024
KEEP_ALIVE_SECONDS = 65
"""Longer than load balancers' usual 60 s, or they could reuse a connection as it is closed."""
RESPONSE_SECONDS = 65
"""From the end of a request to the end of its response, which may wait for a worker."""

_BACKLOG = 4096
_PIPELINED_REQUESTS = 16
_FULL_RESPONSE = (
    "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n"
    f"Content-Length: {len(FULL)}\r\n\r\n{FULL}"
).encode()


class HttpServer:
    """`new_websocket` makes the protocol that takes over a connection when it asks to upgrade."""

    def __init__(
        self, app: ASGIApp, new_websocket: Callable[[], asyncio.Protocol], request_seconds: float
    ) -> None:
        idle: set[asyncio.Transport] = set()
        # uvicorn's types ask for classes, but it only calls them.
        http: Any = lambda **arguments: _LimitedProtocol(request_seconds, idle, **arguments)  # noqa: E731
        websocket: Any = lambda **_: new_websocket()  # noqa: E731
        config = uvicorn.Config(
            app,
            http=http,
            ws=websocket,
            interface="asgi3",
            lifespan="off",
            workers=1,
            backlog=_BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
        )
        config.load()
        self._server = uvicorn.Server(config)
        self._server.lifespan = config.lifespan_class(config)

    async def start(self, listener: socket.socket) -> None:
        # Not `Server.serve`, which would take over the signals that start the node's drain.
        await self._server.startup([listener])
        self._date_updater = asyncio.create_task(self._server.main_loop())

    async def stop(self) -> None:
        """Stop listening, and return once the requests in progress have their responses."""
        self._date_updater.cancel()
        await self._server.shutdown()


class _LimitedProtocol(HttpToolsProtocol):
    """Adds the limits that uvicorn lacks: on a request's time, its head's size, and pipelining.

    `idle` has the server's connections that are only being kept alive.
    """

    def __init__(
        self, request_seconds: float, idle: set[asyncio.Transport], **arguments: Any
    ) -> None:
        super().__init__(**arguments)
        self._idle = idle
        self._request_seconds = request_seconds
        self._timer: asyncio.TimerHandle | None = None
        self._head_bytes: int | None = 0
        """How much of the request's line and headers has come. None while its body is read."""
        self._received = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._abort_in(self._request_seconds)
        self._pressure = descriptors.pressure_on(transport)
        if self._pressure >= Pressure.NO_KEEP_ALIVE:
            while self._idle:
                self._idle.pop().close()
        if self._pressure is Pressure.NO_CONNECTIONS:
            descriptors.report_refusal()
            transport.write(_FULL_RESPONSE)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle.discard(self.transport)
        self._abort_in(None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            space = HEAD_BYTES - self._head_bytes
            if len(data) > space and b"\r\n\r\n" not in data[:space]:
                self.send_400_response(f"A request's headers may have {HEAD_BYTES} bytes.")
                return
            self._head_bytes += len(data)
        self._received = data
        super().data_received(data)
        self._received = b""
        if len(self.pipeline) > _PIPELINED_REQUESTS:
            self.transport.abort()

    def on_message_begin(self) -> None:
        self._idle.discard(self.transport)
        self._abort_in(self._request_seconds)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()
        if self.cycle and self._pressure >= Pressure.NO_KEEP_ALIVE:
            self.cycle.keep_alive = False

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        self._abort_in(RESPONSE_SECONDS)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if self._head_bytes is None and not self.pipeline:
            # The route did not want the body, and uvicorn would read one of any size.
            self.transport.close()
        # A close waits for the peer to read what was sent, which it may never do.
        self._abort_in(KEEP_ALIVE_SECONDS + 1)
        if not (self.pipeline or self._head_bytes or self.transport.is_closing()):
            self._idle.add(self.transport)
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            self.transport.abort()
            return
        self._abort_in(None)
        super().handle_websocket_upgrade()
        # The parser refers back to this object, and the node seldom collects garbage.
        self.parser = None  # type: ignore[assignment]
        # uvicorn drops any frames that came in the same read as the request. It calls this while
        # handling the parser's exception, which says where they begin.
        upgrade = sys.exception()
        assert isinstance(upgrade, httptools.HttpParserUpgrade)
        websocket = self.transport.get_protocol()
        assert isinstance(websocket, asyncio.Protocol)
        if frames := self._received[upgrade.args[0] :]:
            websocket.data_received(frames)

    def _abort_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self.transport.abort) if seconds else None
