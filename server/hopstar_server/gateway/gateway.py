"""The listening port: whom it admits, and how it sends everybody away."""

import asyncio
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from hopstar_protocol.encoding import ENCODINGS
from hopstar_protocol.limits import MESSAGE_BYTES
from hopstar_server import metrics
from hopstar_server.gateway import incidents
from hopstar_server.gateway.addresses import Network, client_address, is_proxy
from hopstar_server.gateway.outbox import Courier, Outbox, Socket
from hopstar_server.gateway.pages import Pages, header, plain
from hopstar_server.gateway.quotas import Quotas
from hopstar_server.gateway.session import Session
from hopstar_server.gateway.visitor import Visitor
from hopstar_server.node.node import Node

_CLOSE_SECONDS = 1
_BACKLOG = 4096
_STOPPING = CloseCode.SERVICE_RESTART, "This node is stopping. Connect again."


@dataclass(frozen=True)
class Site:
    """How the outside reaches this server. `origins` are allowed besides the page's own."""

    share_url: str | None = None
    origins: frozenset[str] = frozenset()
    proxies: Sequence[Network] = ()


class Gateway:
    def __init__(self, node: Node, site: Site) -> None:
        self._node = node
        self._site = site
        self._quotas = Quotas(node.context.limits)
        self._pages = Pages(lambda: node.context.store.ready)
        self._courier = Courier()
        self._sessions: set[Session] = set()
        self._server: Server | None = None

    @property
    def connections(self) -> int:
        return len(self._sessions)

    async def listen(self, listener: socket.socket) -> None:
        limits = self._quotas.limits
        metrics.CONNECTIONS.set_function(lambda: self.connections)
        self._server = await serve(
            self._converse,
            sock=listener,
            backlog=_BACKLOG,
            create_connection=Socket,
            process_request=self._admit,
            subprotocols=[Subprotocol(name) for name in ENCODINGS],
            server_header=None,
            # Compression would cost 50 KiB a connection, and its work again for each watcher.
            compression=None,
            max_size=MESSAGE_BYTES,
            max_queue=4,
            write_limit=int(min(limits.backlog_bytes, 2**30)),
            open_timeout=limits.hello_seconds,
            ping_interval=limits.heartbeat_seconds,
            ping_timeout=limits.heartbeat_seconds,
            close_timeout=_CLOSE_SECONDS,
        )

    async def dismiss_all(self) -> None:
        """Take no more connections, and return once every request in hand has its reply."""
        if self._server:
            self._server.close(close_connections=False)
        for session in self._sessions:
            session.dismiss(*_STOPPING)
        while any(session.busy for session in self._sessions):
            await asyncio.sleep(0.01)

    async def all_gone(self) -> None:
        while self._sessions:
            await asyncio.sleep(0.01)

    def abort_all(self) -> None:
        for session in self._sessions:
            session.socket.transport.abort()

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        assert isinstance(connection, Socket)
        path = request.path.partition("?")[0]
        if path != "/ws":
            return self._pages.answer(request, path)
        if not self._origin_allowed(request):
            incidents.warn("connection refused", "origin", origin=header(request, "Origin")[:100])
            return plain(request, HTTPStatus.FORBIDDEN, "That origin may not use this server.")
        address = connection.client_address = self._address(connection, request)
        if self._quotas.connections[address] >= self._quotas.limits.connections_per_address:
            incidents.evicted("too_many_connections", address)
            text = "Too many connections from your network."
            return plain(request, HTTPStatus.TOO_MANY_REQUESTS, text)
        return None

    def _origin_allowed(self, request: Request) -> bool:
        """Only browsers send an origin, and only they can be made to connect by another site."""
        origin, host = header(request, "Origin").lower(), header(request, "Host").lower()
        return origin in ("", f"http://{host}", f"https://{host}") or origin in self._site.origins

    def _address(self, connection: ServerConnection, request: Request) -> str:
        peer = (connection.remote_address or ("0.0.0.0",))[0]
        forwarded = request.headers.get_all("X-Forwarded-For")
        if forwarded and not is_proxy(peer, self._site.proxies):
            incidents.warn("X-Forwarded-For ignored", "not a --trusted-proxy", address=peer)
        return client_address(peer, forwarded, self._site.proxies)

    async def _converse(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Socket)
        encoding = ENCODINGS[str(connection.subprotocol)]
        outbox = Outbox(connection, encoding, self._courier)
        address = connection.client_address
        visitor = Visitor(self._node, self._quotas, outbox, address, self._site.share_url)
        session = Session(connection, encoding, visitor)
        self._sessions.add(session)
        self._quotas.connect(address)
        try:
            if self._node.context.draining:
                session.dismiss(*_STOPPING)
            await session.run()
        finally:
            self._sessions.discard(session)
            self._quotas.disconnect(address)
