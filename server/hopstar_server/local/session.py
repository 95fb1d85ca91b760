"""A page's connection to its own node: the protocol in JSON, less what needs other people."""

import asyncio
import traceback
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from hopstar_engine.bots import is_compiled
from hopstar_engine.games import GAMES
from hopstar_protocol import replies, requests
from hopstar_protocol.codes import as_local
from hopstar_protocol.encoding import JSON, read_request, request_id
from hopstar_protocol.errors import Refusal
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity, new_token
from hopstar_server.limits import Limits
from hopstar_server.local.store import LocalStore
from hopstar_server.local.workers import LocalCpus, LocalJobs, NeedsNetwork
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.node import Node
from hopstar_server.node.rooms import entries
from hopstar_server.node.watcher import Outgoing
from hopstar_server.room import uploading
from hopstar_server.store.contract import EMPTY, FOREVER_MS, Store
from hopstar_server.version import VERSION
from hopstar_server.ws.client import NOBODY, Client
from hopstar_server.ws.handlers import HANDLERS

SERVED = frozenset(
    (
        *("ping", "create", "join", "rematch", "watch", "unwatch", "legal", "move", "resign"),
        *("propose", "answer", "assign", "configure", "hint", "preview", "export", "import"),
        *("puzzle", "puzzle_try", "races"),
    )
)
"""The requests, besides `hello`, that need nobody else, no archive and no Numba."""

# A game that the server would not have let grow so long could not join the history.
_LIMITS = replace(Limits.lifted(), events_per_room=Limits.events_per_room, cache_bytes=1024 * 1024)


class _LocalIdentity(Identity):
    __slots__ = ()

    def room_code(self, request: requests.Request, attempt: int) -> str:
        return as_local(super().room_code(request, attempt))


class LocalSession:
    """`send` takes each message for the page. Requests are answered in their order."""

    def __init__(self, store: LocalStore, send: Callable[[str], None]) -> None:
        lifetimes = Lifetimes(FOREVER_MS, FOREVER_MS, FOREVER_MS)
        context = Context(cast(Store, store), LocalCpus(), _LIMITS, lifetimes)
        context.jobs = LocalJobs(_LIMITS, context.spawn)
        self._send = send
        self._client = Client(Node(context), Quotas(_LIMITS), self._tell, "", None)
        self._client.encoding = JSON.subprotocol
        self._turn = asyncio.Lock()

    async def receive(self, text: str) -> None:
        id_ = None
        async with self._turn:
            try:
                fields = JSON.decode(text)
                id_ = request_id(fields)
                request = read_request(fields)
                reply = await self._answer(request, fields) or replies.Ok(request.id)
            except Refusal as refusal:
                reply = refusal.to_error(id_)
            except Exception:
                traceback.print_exc()
                reply = Refusal("internal", "The request failed on this device.").to_error(id_)
            self._tell(Outgoing(reply))

    async def describe(self, code: str) -> str:
        """The `upload` of a finished game in JSON, which is `null` if there is nothing to send."""
        stored = await self._client.node.context.store.log.read(code, EMPTY)
        log = [(entry.event, entry.at) for entry in entries.decode(EMPTY, stored or [])]
        return JSON.encode(uploading.describe(code, log) if log else None).decode()

    async def close(self) -> None:
        self._client.depart()
        await self._client.node.close()

    def _tell(self, outgoing: Outgoing, urgent: bool = True) -> None:
        self._send(JSON.encode(outgoing.message).decode())

    async def _answer(self, request: requests.Request, fields: dict[str, Any]) -> object:
        if isinstance(request, requests.Hello):
            return self._greet(request, fields.get("alias"))
        if self._client.identity is NOBODY:
            raise Refusal("not_allowed", "Send `hello` first.", "no_hello")
        if fields["type"] not in SERVED:
            raise NeedsNetwork(f"`{fields['type']}`")
        await self._require_own_table(request)
        return await HANDLERS[type(request)](self._client, request)

    def _greet(self, request: requests.Hello, alias: str | None) -> replies.HelloOk:
        """Only the server knows whom a device is linked to, so the page passes on its `alias`."""
        token, client = request.token or new_token(), self._client
        identity = _LocalIdentity(token, (request.name or "").strip() or None).with_alias(alias)
        if client.player != identity.player:
            client.unwatch_all()
        client.wants_legal = request.legal
        client.greet(identity, is_confirmed=True)
        return replies.HelloOk(request.id, identity.player, token, client.now(), VERSION, None)

    async def _require_own_table(self, request: requests.Request) -> None:
        """Nobody else can reach a local table, or vouch for its result."""
        match request:
            case requests.Create():
                if request.public or request.rated or request.club:
                    raise NeedsNetwork("A public, rated or club's table")
                for seat in request.seats:
                    _require_local_seat(request.game, seat)
            case requests.Assign():
                with self._client.node.hold(await self._client.find(request)) as live:
                    _require_local_seat(live.log.require_room().opened.game, request.to)
            case requests.Configure(public=True):
                raise NeedsNetwork("A public table")


def _require_local_seat(game: str, seat: str) -> None:
    if seat == "open" or seat.startswith("player:"):
        raise NeedsNetwork("A seat for somebody else")
    if game in GAMES and is_compiled(game, seat.removeprefix("cpu:")):
        raise NeedsNetwork(f"`{seat}`")
