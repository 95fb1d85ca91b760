"""A TCP proxy on loopback that fails on demand, in front of a server or a Redis.

It runs on a thread of its own, so it works from any test, even one that is blocked.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Literal, Self

from tests.support.framing import pieces
from tests.support.ports import HOST, free_port

Direction = Literal["up", "down", "both"]
"""`up` is towards the server."""

Match = bytes | Callable[[bytes], object]
"""Bytes to look for, or a predicate. On a WebSocket it sees one unmasked message at a time."""

_WAYS = {"up": ("up",), "down": ("down",), "both": ("up", "down")}


@dataclass
class Trap:
    """A fault that waits for its data, and fires once."""

    match: Match
    direction: Direction
    fault: Literal["cut", "silence", "swallow"]
    after: bool = False
    fired: bool = False

    def catches(self, way: str, data: bytes) -> bool:
        if self.fired or way not in _WAYS[self.direction]:
            return False
        self.fired = self.match in data if isinstance(self.match, bytes) else bool(self.match(data))
        return self.fired


class _Link:
    def __init__(self, *writers: asyncio.StreamWriter) -> None:
        self.writers = writers
        self.severed = False
        self.flowing = {"up": asyncio.Event(), "down": asyncio.Event()}
        self.resume()

    def silence(self, direction: Direction) -> None:
        for way in _WAYS[direction]:
            self.flowing[way].clear()

    def resume(self) -> None:
        for gate in self.flowing.values():
            gate.set()

    def cut(self) -> None:
        self.severed = True
        for writer in self.writers:
            writer.transport.abort()
        self.resume()


class Proxy:
    """It listens from the start. While `refusing` is set, it drops each new connection."""

    def __init__(self, target_port: int) -> None:
        self.target_port = target_port
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.ws_url = f"ws://{HOST}:{self.port}/ws"
        self.redis_url = f"redis://{HOST}:{self.port}"
        self.refusing = False
        self.accepted = 0
        self._links: set[_Link] = set()
        self._traps: list[Trap] = []
        self._rewrites: list[tuple[bytes, bytes]] = []
        self._silence_for_new: Direction | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, HOST, self.port))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def cut(self) -> None:
        """Drop every connection now."""
        self._run(self._each(_Link.cut))

    def silence(self, direction: Direction = "both", new_too: bool = False) -> None:
        """Hold back all data, and closing too, as a dead network does. Sockets look open."""
        self._silence_for_new = direction if new_too else None
        self._run(self._each(lambda link: link.silence(direction)))

    def resume(self) -> None:
        """End all silence, and deliver what was held back."""
        self._silence_for_new = None
        self._run(self._each(_Link.resume))

    def cut_at(self, match: Match, direction: Direction, after: bool = False) -> Trap:
        """Drop the connection that carries such data, just before or after passing it on."""
        return self._set(Trap(match, direction, "cut", after))

    def silence_at(self, match: Match, direction: Direction, after: bool = False) -> Trap:
        """Silence both ways of the connection that carries such data, just before or after it."""
        return self._set(Trap(match, direction, "silence", after))

    def swallow(self, match: Match, direction: Direction) -> Trap:
        """Lose that one piece of data, and pass on what follows."""
        return self._set(Trap(match, direction, "swallow"))

    def rewrite(self, old: bytes, new: bytes) -> None:
        """From now on, replace these bytes in what the server sends with as many others."""
        assert len(old) == len(new), "a change of length would break the framing"
        self._rewrites.append((old, new))

    def stop_rewriting(self) -> None:
        self._rewrites = []

    def close(self) -> None:
        if not self._loop.is_closed():
            self._run(self._shut_down())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _set(self, trap: Trap) -> Trap:
        self._traps.append(trap)
        return trap

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _each(self, action: Callable[[_Link], None]) -> None:
        for link in self._links:
            action(link)

    async def _shut_down(self) -> None:
        self.refusing = True
        self._listener.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await self._each(_Link.cut)
            await asyncio.wait(others, timeout=0.05)

    async def _serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            if self.refusing:
                return
            server, to_server = await asyncio.open_connection(HOST, self.target_port)
            link = _Link(to_client, to_server)
            if self._silence_for_new:
                link.silence(self._silence_for_new)
            self._links.add(link)
            self.accepted += 1
            await asyncio.gather(
                self._pump(link, "up", client, to_server),
                self._pump(link, "down", server, to_client),
            )
            self._links.remove(link)

    async def _pump(
        self, link: _Link, way: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        with contextlib.closing(writer):
            with contextlib.suppress(OSError):
                async for raw, plain in pieces(reader):
                    if not link.severed:
                        await self._forward(link, way, raw, plain, writer)
            await link.flowing[way].wait()

    async def _forward(
        self, link: _Link, way: str, raw: bytes, plain: bytes, writer: asyncio.StreamWriter
    ) -> None:
        await link.flowing[way].wait()
        trap = next((trap for trap in self._traps if trap.catches(way, plain)), None)
        if trap and not trap.after:
            if trap.fault == "swallow":
                return
            _spring(trap, link)
            await link.flowing[way].wait()
        for old, new in self._rewrites if way == "down" else ():
            raw = raw.replace(old, new)
        if not writer.is_closing():
            writer.write(raw)
            if trap and trap.after:
                _spring(trap, link)
            await writer.drain()


def _spring(trap: Trap, link: _Link) -> None:
    if trap.fault == "cut":
        link.cut()
    else:
        link.silence("both")
