"""One WebSocket connection, from its first message to its close."""

import asyncio
import time
from collections.abc import Container
from contextlib import suppress
from typing import get_args

import structlog
from websockets.frames import CloseCode

from hopstar_protocol import (
    analysis,
    history,
    offline,
    players,
    puzzles,
    replies,
    requests,
    reviews,
)
from hopstar_protocol.encoding import ENCODINGS, Encoding, read_request, request_id
from hopstar_protocol.errors import Refusal
from hopstar_protocol.messages import ArchiveRequest
from hopstar_protocol.notices import Beat
from hopstar_server import incidents, metrics
from hopstar_server.features import quotas
from hopstar_server.features.caller import resolve
from hopstar_server.limits import TokenBucket
from hopstar_server.rights import RIGHTS_PREFIX
from hopstar_server.store.contract import Unavailable
from hopstar_server.ws.client import NOBODY, Client
from hopstar_server.ws.connection import Connection
from hopstar_server.ws.framing import encode_message
from hopstar_server.ws.handlers import HANDLERS
from hopstar_server.ws.plain_moves import PlainMove, read_move
from hopstar_server.ws.send_queue import SendQueue

log = structlog.get_logger()

_BEATS = {encoding: encode_message(encoding, Beat()) for encoding in ENCODINGS.values()}
_FLOOD_DRAINS_IN_SECONDS = 60
# A connection may send this much even when its address is over the limit, so its game goes on.
_OWN_SHARE_A_SECOND, _OWN_SHARE = 2, 10
# These may take seconds, in which the same connection must still be able to move.
_JOBS = requests.Preview, requests.Export, requests.Import, requests.Qr
_ARCHIVE = get_args(ArchiveRequest)
# The archive's other requests may change the player or their rights, and so close the connection,
# which would cancel a slow request. They must also keep their order.
_OWN_DATA = {*get_args(history.HistoryRequest), *get_args(players.PlayerRequest)} - {players.Erase}
_COACH = requests.Hint, requests.Review, reviews.ReviewRecord, reviews.Judge
_PUZZLES = get_args(puzzles.PuzzleRequest | puzzles.PracticeRequest)
_SLOW = *_COACH, analysis.Analyse, offline.Upload, *_JOBS, *_OWN_DATA, *_PUZZLES
_FOR_ANYBODY = requests.Hello, requests.Ping, requests.Preview, requests.Import, requests.Qr
_FOR_THE_BANNED = requests.Hello, requests.Ping, players.Account, players.Takeout, players.Erase
# A right that was given a moment ago may not have reached this connection yet.
_MAY_BE_OUTDATED = "members_only", "not_host", "not_organiser", "sheltered", "invitation_only"
_SLOW_AT_ONCE = 4
_CONFIRM_SECONDS = 1
# These take a millisecond or two, which many connections at once would make a long stall.
_COSTLY = requests.Legal, requests.Watch, requests.Join
# Replies keep their order unless a job takes longer than this.
_JOB_HOLDS_UP_SECONDS, _JOB_HOLDS_UP_A_MOVE_SECONDS = 1.0, 0.05


class Session:
    """Requests are answered one at a time, so a client that sends faster only fills its socket."""

    __slots__ = (
        "_client",
        "_confirming",
        "_encoding",
        "_flood",
        "_has_ended",
        "_hello_timer",
        "_is_greeting",
        "_job",
        "_own_share",
        "_pending_close",
        "_requests",
        "_send_queue",
        "_slow",
        "busy",
        "connection",
    )

    def __init__(
        self, connection: Connection, encoding: Encoding, send_queue: SendQueue, client: Client
    ) -> None:
        limits = client.quotas.limits
        self.connection = connection
        self._encoding = encoding
        self._send_queue = send_queue
        self._client = client
        client.encoding = encoding.subprotocol
        self._requests = TokenBucket(limits.requests_per_second, limits.request_burst)
        self._own_share = TokenBucket(_OWN_SHARE_A_SECOND, _OWN_SHARE)
        self._flood = TokenBucket(limits.flood / _FLOOD_DRAINS_IN_SECONDS, limits.flood)
        self._slow: list[asyncio.Task[None]] = []
        self._confirming: asyncio.Task[None] | None = None
        self._job: tuple[asyncio.Task[None], float] | None = None
        """The latest job, and when it began."""
        self.busy = self._has_ended = self._is_greeting = False
        self._pending_close: tuple[CloseCode, str] | None = None
        self._hello_timer: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            limits.hello_seconds, self._evict, "no_hello", "No hello came in time."
        )

    async def run(self) -> None:
        try:
            while (data := await self.connection.receive()) is not None:
                if self._pending_close:
                    continue
                self.busy = True
                request, id_ = self._read(data)
                if self._job:
                    await self._wait_for_job(request)
                if isinstance(request, requests.Move):
                    await self._answer(request)
                else:
                    if isinstance(request, Refusal):
                        self._refuse(request, id_)
                    else:
                        await self._serve(request)
                    # Unlike a move, these may never await, and a burst would block the loop.
                    await asyncio.sleep(0)
                self.busy = False
                if self._pending_close:
                    self._close(*self._pending_close)
        finally:
            self.busy = False
            if self._hello_timer:
                self._hello_timer.cancel()
            for task in self._slow:
                task.cancel()
            self._has_ended = True
            self._client.depart()

    def close_when_idle(self, code: CloseCode, reason: str) -> None:
        """Close the connection once the current request has its reply, unless it is slow."""
        if self._pending_close is None:
            self._pending_close = code, reason
            if not self.busy:
                self._close(code, reason)

    def is_concerned_by(self, changed: Container[str] | None) -> bool:
        """None says that anything may have changed."""
        identity = self._client.identity
        if changed is None:
            return identity is not NOBODY
        return identity.device in changed or RIGHTS_PREFIX + identity.player in changed

    def tell_access(self) -> None:
        self._client.tell_access()

    async def confirm_player(self) -> bool:
        """Look up the device's player and rights again. If it is now another's, close it."""
        client, identity = self._client, self._client.identity
        found = await resolve(client.node, identity)
        if client.identity is not identity or self._has_ended:
            return client.is_confirmed
        if found.player == identity.player:
            client.is_confirmed = True
            client.adopt(found)
            self._close_if_rights_lost()
            return True
        client.is_confirmed = False
        # A `hello` that is under way may be the very one that links it, and settles who it is.
        if not self._is_greeting:
            reason = "This device is now another player's. Connect again."
            self.close_when_idle(CloseCode.POLICY_VIOLATION, reason)
        return False

    async def _confirm_when_possible(self) -> None:
        """Somebody who only waits, as for a round, makes no request that would confirm them."""
        while not (self._client.is_confirmed or self._has_ended):
            await asyncio.sleep(_CONFIRM_SECONDS)
            with suppress(Refusal):
                await self.confirm_player()
        self._confirming = None

    def _close_if_rights_lost(self) -> None:
        """On its return the client asks again for all that it followed, and is checked anew."""
        if self._client.lost_rights:
            reason = "This player's rights have changed. Connect again."
            self.close_when_idle(CloseCode.POLICY_VIOLATION, reason)

    def _close(self, code: CloseCode, reason: str) -> None:
        self._send_queue.flush()
        self._client.unwatch_all()
        self.connection.close(code, reason)

    def _evict(self, cause: str, reason: str) -> None:
        incidents.evicted(cause, self._client.address)
        self.close_when_idle(CloseCode.POLICY_VIOLATION, reason)

    def _read(self, data: bytes) -> tuple[requests.Request | Refusal, str | None]:
        """Decode a request and charge for it. Gives it or a refusal, and the id."""
        id_, cost = None, 1.0
        try:
            try:
                request: requests.Request | None = read_move(self._encoding, data)
                if request:
                    id_ = request.id
                else:
                    fields = self._encoding.decode(data)
                    id_ = request_id(fields)
                    request = read_request(fields)
                    cost += _extra_cost(request)
            finally:
                self._charge(cost)
            if self._client.identity is NOBODY and not isinstance(request, requests.Hello):
                raise Refusal("not_allowed", "Send `hello` first.", "no_hello")
        except Refusal as refusal:
            return refusal.with_traceback(None), id_
        return request, id_

    async def _wait_for_job(self, request: requests.Request | Refusal) -> None:
        assert self._job
        task, began = self._job
        is_move = isinstance(request, requests.Move)
        seconds = _JOB_HOLDS_UP_A_MOVE_SECONDS if is_move else _JOB_HOLDS_UP_SECONDS
        if task.done():
            self._job = None
        elif (left := began + seconds - time.monotonic()) > 0:
            await asyncio.wait([task], timeout=left)

    async def _serve(self, request: requests.Request) -> None:
        client = self._client
        if isinstance(request, _COSTLY) and client.quotas.prompt_requests[client.address].take():
            await client.node.context.jobs.take_turn()
        self._slow = [task for task in self._slow if not task.done()]
        if isinstance(request, _SLOW) and len(self._slow) < _SLOW_AT_ONCE:
            self._slow.append(client.node.context.spawn(self._answer(request)))
            if isinstance(request, _JOBS):
                self._job = self._slow[-1], time.monotonic()
        else:
            if isinstance(request, requests.Hello):
                self._is_greeting = True
                self.connection.beat = _BEATS[self._encoding] if request.beats else b""
            await self._answer(request)
            self._is_greeting = False
            self._close_if_rights_lost()
            if not (client.is_confirmed or self._confirming):
                self._confirming = client.node.context.spawn(self._confirm_when_possible())
        if self._hello_timer and self._client.identity is not NOBODY:
            self._hello_timer.cancel()
            self._hello_timer = None

    async def _answer(self, request: requests.Request) -> None:
        client, kind, began = self._client, type(request), time.perf_counter()
        try:
            if not (client.is_confirmed or kind in _FOR_ANYBODY or await self.confirm_player()):
                raise Unavailable
            if client.identity.person.rights.ban and kind not in _FOR_THE_BANNED:
                client.require("play")
            try:
                reply = await HANDLERS[kind](client, request)
            except Refusal as refusal:
                if not (refusal.reason in _MAY_BE_OUTDATED and await self._has_new_rights()):
                    raise
                reply = await HANDLERS[kind](client, request)
            self._send_queue.reply(reply or replies.Ok(request.id))
        except Refusal as refusal:
            self._refuse(refusal, request.id)
        except Exception:
            log.exception("request failed")
            self._refuse(Refusal("internal", "The server failed at this request."), request.id)
        else:
            if kind is PlainMove or kind is requests.Move:
                metrics.MOVE_SECONDS.observe(time.perf_counter() - began)

    async def _has_new_rights(self) -> bool:
        before = self._client.rights
        with suppress(Unavailable):
            await self._client.refresh()
        return self._client.rights != before

    def _refuse(self, refusal: Refusal, id_: str | None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        if refusal.code == "rate_limited":
            incidents.warn("limit reached", str(refusal.reason), address=self._client.address)
        self._send_queue.reply(refusal.to_error(id_))

    def _charge(self, cost: float) -> None:
        """A refused request is not charged, so that it succeeds when retried at the time given."""
        if seconds := self._requests.take(cost):
            self._flood.spend()
            if self._flood.wait():
                self._evict("flood", "Too many requests.")
            raise quotas.too_many("requests", seconds)
        seconds = self._client.quotas.requests[self._client.address].take(cost)
        if seconds and cost <= _OWN_SHARE:
            seconds = self._own_share.take(cost)
        if seconds:
            self._requests.spend(-cost)
            raise quotas.too_many("requests", seconds)


def _extra_cost(request: requests.Request) -> float:
    """How many more requests this one is worth, in work for the node."""
    match request:
        case requests.Preview():
            return 4 + len(request.moves or ()) / 10
        case analysis.Analyse():
            return 4
        case requests.Create():
            return len(request.moves or ()) / 10
        case requests.Import():
            return len(request.data) / 200
        case requests.Qr():
            return len(request.text.encode()) / 2
        case requests.Export():
            return 20
        case requests.Propose():
            return 9
        case requests.Watch(after=int(), mark=None):
            return 4
        case requests.Legal():
            return 1
        case puzzles.Puzzle() | puzzles.PuzzleTry():
            return 4
        case puzzles.Races():
            return 20
        case players.Takeout() | offline.Upload():
            return 40
        case _:
            return 4 if isinstance(request, _ARCHIVE) else 0
