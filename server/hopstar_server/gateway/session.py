"""One WebSocket connection, from its first message to its close."""

import asyncio
import time

import structlog
from websockets.frames import CloseCode

from hopstar_protocol import requests
from hopstar_protocol.encoding import Encoding, read_request, request_id
from hopstar_protocol.errors import Refusal
from hopstar_server import metrics
from hopstar_server.gateway import incidents, quotas
from hopstar_server.gateway.client import Client
from hopstar_server.gateway.connection import Connection
from hopstar_server.gateway.dispatch import HANDLERS
from hopstar_server.limits import TokenBucket

log = structlog.get_logger()

_FLOOD_DRAINS_IN_SECONDS = 60
# A connection always has this much, so that a flood from its neighbours stops no game.
_OWN_SHARE_A_SECOND, _OWN_SHARE = 2, 10
# The coach may take seconds, in which the same connection must still be able to move.
_SLOW = requests.Hint, requests.Review
_SLOW_AT_ONCE = 4


class Session:
    """Requests are answered one at a time, so a client that sends faster only fills its socket."""

    __slots__ = (
        "_client",
        "_encoding",
        "_flood",
        "_hello_timer",
        "_own_share",
        "_pending_close",
        "_requests",
        "_slow",
        "busy",
        "connection",
    )

    def __init__(self, connection: Connection, encoding: Encoding, client: Client) -> None:
        limits = client.quotas.limits
        self.connection = connection
        self._encoding = encoding
        self._client = client
        self._requests = TokenBucket(limits.requests_per_second, limits.request_burst)
        self._own_share = TokenBucket(_OWN_SHARE_A_SECOND, _OWN_SHARE)
        self._flood = TokenBucket(limits.flood / _FLOOD_DRAINS_IN_SECONDS, limits.flood)
        self._slow: list[asyncio.Task[None]] = []
        self.busy = False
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
                request = self._read(data)
                if isinstance(request, requests.Move):
                    await self._answer(request)
                else:
                    if request:
                        await self._serve(request)
                    # A move waits for the store. Others may not, and a burst would hold the loop.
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
            self._client.unwatch_all()

    def close_when_idle(self, code: CloseCode, reason: str) -> None:
        """Close the connection once the request in hand has its reply. The coach's are dropped."""
        if self._pending_close is None:
            self._pending_close = code, reason
            if not self.busy:
                self._close(code, reason)

    def _close(self, code: CloseCode, reason: str) -> None:
        self._client.send_queue.flush()
        self._client.unwatch_all()
        self.connection.close(code, reason)

    def _evict(self, cause: str, reason: str) -> None:
        incidents.evicted(cause, self._client.address)
        self.close_when_idle(CloseCode.POLICY_VIOLATION, reason)

    def _read(self, data: bytes) -> requests.Request | None:
        """The request, once it is paid for. Otherwise it has been refused."""
        id_, cost = None, 1.0
        try:
            try:
                fields = self._encoding.decode(data)
                id_ = request_id(fields)
                request = read_request(fields)
                cost += quotas.extra_cost(request)
            finally:
                self._charge(cost)
            if self._client.identity is None and not isinstance(request, requests.Hello):
                raise Refusal("not_allowed", "Send `hello` first.", "no_hello")
        except Refusal as refusal:
            self._refuse(refusal, id_)
            return None
        return request

    async def _serve(self, request: requests.Request) -> None:
        self._slow = [task for task in self._slow if not task.done()]
        if isinstance(request, _SLOW) and len(self._slow) < _SLOW_AT_ONCE:
            self._slow.append(self._client.node.context.spawn(self._answer(request)))
        else:
            await self._answer(request)
        if self._hello_timer and self._client.identity:
            self._hello_timer.cancel()
            self._hello_timer = None

    async def _answer(self, request: requests.Request) -> None:
        client, kind, began = self._client, type(request), time.perf_counter()
        try:
            client.send_queue.reply(await HANDLERS[kind](client, request))
        except Refusal as refusal:
            self._refuse(refusal, request.id)
        except Exception:
            log.exception("request failed")
            self._refuse(Refusal("internal", "The server failed at this request."), request.id)
        else:
            if kind is requests.Move:
                metrics.MOVE_SECONDS.observe(time.perf_counter() - began)

    def _refuse(self, refusal: Refusal, id_: str | None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        if refusal.code == "rate_limited":
            incidents.warn("limit reached", str(refusal.reason), address=self._client.address)
        self._client.send_queue.reply(refusal.to_error(id_))

    def _charge(self, cost: float) -> None:
        """All or nothing, so that a request sent again when it is told to gets through."""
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
