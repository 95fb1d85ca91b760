"""The listening port: whom it admits, and how it sends everybody away."""

import asyncio
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from websockets.frames import CloseCode
from websockets.http11 import Request

from hopstar_protocol.encoding import Encoding
from hopstar_server import metrics
from hopstar_server.gateway import incidents
from hopstar_server.gateway.addresses import Network, client_address, is_proxy
from hopstar_server.gateway.client import Client
from hopstar_server.gateway.connection import Connection
from hopstar_server.gateway.pages import Pages, header, plain
from hopstar_server.gateway.quotas import Quotas
from hopstar_server.gateway.send_queue import Flusher, SendQueue
from hopstar_server.gateway.session import Session
from hopstar_server.node.node import Node

_BACKLOG = 4096
_STOPPING = "This node is stopping. Connect again."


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
        self._flusher = Flusher()
        self._sessions: set[Session] = set()
        self._server: asyncio.Server | None = None

    @property
    def connections(self) -> int:
        return len(self._sessions)

    async def listen(self, listener: socket.socket) -> None:
        metrics.CONNECTIONS.set_function(lambda: self.connections)
        connect = partial(Connection, self._quotas.limits, self._answer)
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(connect, sock=listener, backlog=_BACKLOG)

    async def close_all(self) -> None:
        """Take no more connections, and return once every request in hand has its reply."""
        if self._server:
            self._server.close()
        for session in self._sessions:
            session.close_when_idle(CloseCode.SERVICE_RESTART, _STOPPING)
        while any(session.busy for session in self._sessions):
            await asyncio.sleep(0.01)

    async def wait_closed(self) -> None:
        while self._sessions:
            await asyncio.sleep(0.01)

    def abort_all(self) -> None:
        for session in self._sessions:
            session.connection.abort()

    def _answer(self, connection: Connection, request: Request) -> None:
        path = request.path.partition("?")[0]
        if path != "/ws":
            connection.respond(self._pages.answer(request, path))
        elif refusal := self._refusal(connection, request):
            connection.respond(plain(request, *refusal))
        elif encoding := connection.upgrade(request):
            self._start_session(connection, encoding)

    def _refusal(self, connection: Connection, request: Request) -> tuple[HTTPStatus, str] | None:
        if self._node.context.draining:
            return HTTPStatus.SERVICE_UNAVAILABLE, _STOPPING
        if not self._origin_allowed(request):
            incidents.warn("connection refused", "origin", origin=header(request, "Origin")[:100])
            return HTTPStatus.FORBIDDEN, "That origin may not use this server."
        address = connection.address = self._address(connection.address, request)
        if self._quotas.connections[address] >= self._quotas.limits.connections_per_address:
            incidents.evicted("too_many_connections", address)
            return HTTPStatus.TOO_MANY_REQUESTS, "Too many connections from your network."
        return None

    def _origin_allowed(self, request: Request) -> bool:
        """Only browsers send an origin, and only they can be made to connect by another site."""
        origin, host = header(request, "Origin").lower(), header(request, "Host").lower()
        return origin in ("", f"http://{host}", f"https://{host}") or origin in self._site.origins

    def _address(self, peer: str, request: Request) -> str:
        forwarded = request.headers.get_all("X-Forwarded-For")
        if forwarded and not is_proxy(peer, self._site.proxies):
            incidents.warn("X-Forwarded-For ignored", "not a --trusted-proxy", address=peer)
        return client_address(peer, forwarded, self._site.proxies)

    def _start_session(self, connection: Connection, encoding: Encoding) -> None:
        send_queue, address = SendQueue(connection, encoding, self._flusher), connection.address
        client = Client(self._node, self._quotas, send_queue, address, self._site.share_url)
        session = Session(connection, encoding, client)
        self._sessions.add(session)
        self._quotas.connect(address)
        self._node.context.spawn(session.run()).add_done_callback(
            partial(self._end_session, session)
        )

    def _end_session(self, session: Session, _: object) -> None:
        # A connection that is still open has had its session fail.
        session.connection.close(CloseCode.INTERNAL_ERROR, "The server failed. Connect again.")
        self._sessions.discard(session)
        self._quotas.disconnect(session.connection.address)
