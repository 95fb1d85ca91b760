"""A connection that outlives its sockets: it dials again, and repeats unanswered requests."""

import asyncio
import itertools
import logging
import random
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ssl import SSLContext
from typing import Any, TypeVar

from websockets.exceptions import WebSocketException

from hopstar_client.channel import Channel, Push
from hopstar_client.decoding import Codec
from hopstar_protocol import limits
from hopstar_protocol.errors import Error, Refusal
from hopstar_protocol.replies import HelloOk, Ok
from hopstar_protocol.requests import Hello, Request

Reply = TypeVar("Reply", bound=Ok)

logger = logging.getLogger("hopstar_client")

_FIRST_ROUNDS = 3
_STEADY_AFTER = 1.0


def is_transient(refusal: Refusal) -> bool:
    """Whether asking again may help. A server with no archive stays so until its host acts."""
    return refusal.code in ("unavailable", "rate_limited") and refusal.reason != "no_archive"


def retry_delay(trouble: float, refusal: Refusal | None = None) -> float:
    """Seconds to wait, after `trouble` seconds of failing. Jitter spreads a dead node's crowd."""
    asked = (refusal.retry_after_ms or 0) / 1000 if refusal else 0
    return asked + min(0.1 + trouble / 5, 3) * random.uniform(0.3, 1)


@dataclass(frozen=True, slots=True)
class Dialling:
    servers: Sequence[str]
    codec: Codec
    heartbeat: float
    patience: float
    ssl: SSLContext | None


class Connection:
    """`identity` has the fields of `hello`. `on_change` is told when a socket is won or lost."""

    welcome: HelloOk

    def __init__(
        self,
        dialling: Dialling,
        identity: dict[str, Any],
        deliver: Callable[[Push], None],
        on_change: Callable[[], None],
    ) -> None:
        self.identity = identity
        self.server = dialling.servers[0]
        self.channel: Channel | None = None
        self.room: str | None = None
        """To name in the next socket's address, for a proxy and for a node that is full."""
        self._dialling = dialling
        self._deliver = deliver
        self._on_change = on_change
        self._servers = itertools.cycle(dialling.servers)
        self._id_prefix = secrets.token_urlsafe(9)
        self._id_numbers = itertools.count()
        self._clock_offset = 0.0
        self._dialled = asyncio.Event()
        self._runner: asyncio.Task[None] | None = None

    @property
    def active(self) -> bool:
        return self._runner is not None and not self._runner.done()

    def now(self) -> int:
        """The server's clock, in milliseconds."""
        return round(time.monotonic() * 1000 + self._clock_offset)

    def set_clock(self, now: int) -> None:
        self._clock_offset = now - time.monotonic() * 1000

    async def open(self) -> None:
        if self._runner:
            raise RuntimeError("A client connects only once.")
        channel = await self._dial(time.monotonic(), _FIRST_ROUNDS)
        self.channel = channel
        self._runner = asyncio.create_task(self._run(channel))
        self._runner.add_done_callback(self._stopped)

    async def close(self) -> None:
        if self._runner:
            channel, self.channel = self.channel, None
            self._runner.cancel()
            try:
                if channel:
                    await channel.say_goodbye()
            finally:
                if channel:
                    channel.drop()
            await asyncio.wait([self._runner])

    async def ask(self, kind: type[Request], reply: type[Reply], /, **fields: Any) -> Reply:
        """Send a request until it has a final reply, or patience runs out."""
        request_id, request = self._encode(kind, fields)
        patience = self._dialling.patience
        began = time.monotonic()
        refusal = None
        try:
            async with asyncio.timeout(patience):
                while True:
                    channel = self.channel or await self._next_channel()
                    outcome = await channel.exchange(request_id, request)
                    if isinstance(outcome, bytes):
                        return self._read(outcome, reply)
                    if outcome:
                        refusal = Refusal.from_error(outcome)
                        waited = time.monotonic() - began
                        delay = retry_delay(waited, refusal)
                        if not is_transient(refusal) or waited + delay > patience:
                            raise refusal
                        await asyncio.sleep(delay)
        except TimeoutError:
            message = f"No answer came in {patience:g} s. The request may have taken effect."
            raise Refusal("unavailable", message) from refusal

    async def greet_again(self, **fields: Any) -> None:
        """Send another `hello`, with these fields besides the identity's."""
        self.welcome = await self.ask(Hello, HelloOk, **self.identity | fields)

    async def ask_once(self, kind: type[Request], reply: type[Reply], /, **fields: Any) -> Reply:
        """Send a request on the present socket only, as its fields will soon be out of date."""
        channel = self.channel
        outcome = await channel.exchange(*self._encode(kind, fields)) if channel else None
        if outcome is None:
            raise Refusal("unavailable", "The connection was lost.")
        return self._read(outcome, reply)

    def _encode(self, kind: type[Request], fields: dict[str, Any]) -> tuple[str, bytes]:
        request_id = f"{self._id_prefix}{next(self._id_numbers)}"
        try:
            data = self._dialling.codec.encoding.encode(kind(id=request_id, **fields))
        except (ValueError, OverflowError) as error:
            raise Refusal("bad_request", str(error)) from None
        # The server would hang up on it, and it would be sent again on every new socket.
        if len(data) > limits.MESSAGE_BYTES:
            message = f"The request has {len(data)} bytes; the limit is {limits.MESSAGE_BYTES}."
            raise Refusal("bad_request", message)
        return request_id, data

    def _read(self, outcome: bytes | Error, reply: type[Reply]) -> Reply:
        if isinstance(outcome, Error):
            raise Refusal.from_error(outcome)
        read: Reply = self._dialling.codec.decode_as(outcome, type=reply)
        return read

    async def _next_channel(self) -> Channel:
        while self.channel is None:
            if not self.active:
                raise ConnectionError("The client is not connected.")
            await self._dialled.wait()
        return self.channel

    async def _run(self, channel: Channel) -> None:
        trouble_began = None
        while True:
            won = time.monotonic()
            await channel.listen(self._deliver)
            self.channel = None
            channel.drop()
            self._on_change()
            logger.info("Lost the connection to %s.", self.server)
            lost = time.monotonic()
            if trouble_began is None or lost - won > _STEADY_AFTER:
                trouble_began = lost
            else:
                await asyncio.sleep(retry_delay(lost - trouble_began))
            self.channel = channel = await self._dial(trouble_began)
            # In this order, so that rooms are watched again before requests are repeated.
            self._on_change()
            self._dialled.set()
            self._dialled.clear()

    def _stopped(self, runner: asyncio.Task[None]) -> None:
        if not runner.cancelled():
            logger.error("The client has stopped.", exc_info=runner.exception())
        if self.channel:
            self.channel.drop()
            self.channel = None
        self._dialled.set()
        self._on_change()

    async def _dial(self, trouble_began: float, rounds: int | None = None) -> Channel:
        """Try each server in turn, from the one after the last, allowing longer each round."""
        failures = {}
        for round_number in itertools.count(1):
            for server in itertools.islice(self._servers, len(self._dialling.servers)):
                try:
                    async with asyncio.timeout(self._dialling.heartbeat * min(round_number, 4)):
                        return await self._greet(server)
                except (OSError, WebSocketException, Refusal) as error:
                    if isinstance(error, Refusal) and not is_transient(error):
                        raise
                    failures[server] = f"{server} ({str(error) or 'no answer'})"
                    logger.debug("Cannot reach %s.", failures[server])
            if round_number == rounds:
                break
            await asyncio.sleep(retry_delay(time.monotonic() - trouble_began))
        raise ConnectionError(f"Cannot reach {' or '.join(failures.values())}.")

    async def _greet(self, server: str) -> Channel:
        _, hello = self._encode(Hello, self.identity)
        dialling = self._dialling
        channel = await Channel.open(
            server, dialling.codec, dialling.heartbeat, dialling.ssl, self.room
        )
        try:
            self.welcome = self._read(await channel.greet(hello), HelloOk)
        except BaseException:
            channel.drop()
            raise
        # A link is good once, and the token is now its player's.
        self.identity.pop("link", None)
        self.server = server
        self.set_clock(self.welcome.now)
        return channel
