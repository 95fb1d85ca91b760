"""All the WebSockets of a node: which are admitted, and closing them when it drains."""

import asyncio
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.frames import CloseCode
from websockets.http11 import Request

from hopstar_protocol.encoding import Encoding
from hopstar_protocol.errors import Refusal
from hopstar_server import descriptors, incidents, metrics
from hopstar_server.errors import FULL
from hopstar_server.features.quotas import Quotas
from hopstar_server.node.node import Node
from hopstar_server.rights import POLICY_KEY
from hopstar_server.site import Site, client_address, is_proxy
from hopstar_server.ws.client import Client
from hopstar_server.ws.connection import Connection
from hopstar_server.ws.heartbeats import Heartbeats
from hopstar_server.ws.send_queue import Flusher, SendQueue
from hopstar_server.ws.session import Session

_STOPPING = "This node is stopping. Connect again."
_ALIAS_SECONDS = 1
_CROWDING = {
    "server_full": (HTTPStatus.SERVICE_UNAVAILABLE, FULL),
    "too_many_connections": (
        HTTPStatus.TOO_MANY_REQUESTS,
        "Too many connections from your network.",
    ),
}


class Gateway:
    def __init__(self, node: Node, quotas: Quotas, site: Site) -> None:
        self._node = node
        self._quotas = quotas
        self._site = site
        self._flusher = Flusher()
        self._heartbeats = Heartbeats()
        self._sessions: set[Session] = set()
        node.capacity.connections = self._sessions

    @property
    def connections(self) -> int:
        return len(self._sessions)

    def new_connection(self) -> Connection:
        """The protocol that takes over a TCP connection when it asks to upgrade."""
        return Connection(self._quotas.limits, self._answer)

    async def follow_aliases(self) -> None:
        """Tell the connections of each change to their devices or rights, made on any node."""
        context, cursor, earlier = self._node.context, None, set[str]()
        while True:
            context.published.clear()
            with suppress(Refusal):
                next_cursor, changed = await context.store.aliases.changed(cursor)
                if cursor is None or POLICY_KEY in changed:
                    await context.policy.read()
                    self._tell_access()
                if cursor is None:
                    # If the node began in an outage, some may have connected before this look.
                    await self._confirm_players(None)
                # Each is looked for twice, as its `hello` may have been under way the first time.
                if keys := earlier.union(changed):
                    await self._confirm_players(keys)
                cursor, earlier = next_cursor, set(changed)
            with suppress(TimeoutError):
                await asyncio.wait_for(context.published.wait(), _ALIAS_SECONDS)

    async def close_all(self) -> None:
        """Close each connection, and return once every request in progress has its reply."""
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

    def _tell_access(self) -> None:
        for session in self._sessions:
            session.tell_access()

    async def _confirm_players(self, changed: set[str] | None) -> None:
        theirs = [one for one in self._sessions if one.is_concerned_by(changed)]
        await asyncio.gather(*(session.confirm_player() for session in theirs))

    def _answer(self, connection: Connection, request: Request) -> None:
        if refusal := self._refusal(connection, request):
            connection.refuse(*refusal)
        elif cause := self._crowding(connection, request):
            if "close" in _query(request).get("refusal", ()):
                connection.turn_away(request, cause)
            else:
                connection.refuse(*_CROWDING[cause])
        else:
            # The upgrade frees the headers.
            origin = _header(request, "Origin")
            if encoding := connection.upgrade(request):
                self._start_session(connection, encoding, origin)

    def _refusal(self, connection: Connection, request: Request) -> tuple[HTTPStatus, str] | None:
        if request.path.partition("?")[0] != "/ws":
            return HTTPStatus.NOT_FOUND, "The WebSocket is at /ws."
        if self._node.context.draining:
            return HTTPStatus.SERVICE_UNAVAILABLE, _STOPPING
        origin = _header(request, "Origin")
        if not self._site.allows_origin(origin, _header(request, "Host")):
            incidents.warn("connection refused", "origin", origin=origin[:100])
            return HTTPStatus.FORBIDDEN, "That origin may not use this server."
        return None

    def _crowding(self, connection: Connection, request: Request) -> str | None:
        """Why there is no space for this connection, if there is none."""
        if connection.pressure >= descriptors.Pressure.NO_WEBSOCKETS:
            descriptors.report_refusal()
            return "server_full"
        if not self._node.capacity.admits_connection("room" in _query(request)):
            metrics.EVICTIONS.labels("server_full").inc()
            return "server_full"
        address = connection.address = self._address(connection.address, request)
        if self._quotas.connections[address] >= self._quotas.limits.connections_per_address:
            incidents.evicted("too_many_connections", address)
            return "too_many_connections"
        return None

    def _address(self, peer: str, request: Request) -> str:
        forwarded = request.headers.get_all("X-Forwarded-For")
        if forwarded and not is_proxy(peer, self._site.proxies):
            incidents.warn("X-Forwarded-For ignored", "not a --trusted-proxy", address=peer)
        return client_address(peer, forwarded, self._site.proxies)

    def _start_session(self, connection: Connection, encoding: Encoding, origin: str) -> None:
        queue, address = SendQueue(connection, encoding, self._flusher), connection.address
        client = Client(self._node, self._quotas, queue.post, address, self._site.share_url)
        client.origin = origin
        session = Session(connection, encoding, queue, client)
        self._sessions.add(session)
        self._heartbeats.add(connection)
        self._quotas.connect(address)
        self._node.context.spawn(session.run()).add_done_callback(
            partial(self._end_session, session)
        )

    def _end_session(self, session: Session, _: object) -> None:
        # If the connection is still open, its session has crashed.
        session.connection.close(CloseCode.INTERNAL_ERROR, "The server failed. Connect again.")
        self._sessions.discard(session)
        self._quotas.disconnect(session.connection.address)


def _query(request: Request) -> dict[str, list[str]]:
    return parse_qs(request.path.partition("?")[2])


def _header(request: Request, name: str) -> str:
    """Indexing `Headers` raises when one is repeated."""
    return ", ".join(request.headers.get_all(name))
