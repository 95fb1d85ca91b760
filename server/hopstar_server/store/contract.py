"""What a node needs of a store. A store sees only bytes: it knows nothing of rooms' rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from hopstar_protocol.errors import Refusal

HEAD_BYTES = 10
"""An entry's first bytes, which are unique to it and to the whole log before it."""

CHAT_LINES = 50


class Tip(Struct, frozen=True, gc=False):
    """The end of a log. After a failover another history can reach the same length."""

    seq: int
    head: bytes


EMPTY = Tip(0, b"")


class Unavailable(Refusal):
    """The store did not answer. A write may have taken effect all the same."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot reach its store. Try again shortly.")


class Unreadable(Refusal):
    """One room's data cannot be used. It is left as it is."""

    def __init__(self, reason: str, cause: str) -> None:
        super().__init__("unreadable_room", f"This room cannot be opened: {cause}.", reason)

    @classmethod
    def damaged(cls) -> "Unreadable":
        return cls("damaged", "its stored data is damaged")


class Listener(Protocol):
    """Hints of what other nodes did in a room. Any of them may be lost, late or repeated."""

    def on_entries(self, after: int, entries: Sequence[bytes]) -> None: ...

    def on_chat(self, line: bytes) -> None: ...

    def on_presence(self) -> None: ...

    def on_subscribed(self) -> None:
        """Hints flow from now on. Whatever came before must be read."""


class Store(ABC):
    """Each coroutine answers, or raises `Unavailable`, within 3 s, and is safe to repeat."""

    @abstractmethod
    async def open(self) -> None:
        """Wait until the store answers, or raise `StartupError` if it never could."""

    @abstractmethod
    async def close(self) -> None: ...

    @property
    @abstractmethod
    def ready(self) -> bool:
        """Whether the store takes writes."""

    @abstractmethod
    def now(self) -> int:
        """The store's time in milliseconds, whatever this machine's clock says."""

    @abstractmethod
    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        """From when to when this node lately found the room's part of the store down."""

    @abstractmethod
    async def append(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        """Add all the entries durably and hint at them, if the log still ends at `tip`.

        False says only that the log no longer ends there: it may be this very write that won.
        """

    @abstractmethod
    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        """The entries after `tip`, or None if the log does not pass through it."""

    @abstractmethod
    def subscribe(self, room: str, listener: Listener) -> None: ...

    @abstractmethod
    def unsubscribe(self, room: str) -> None: ...

    @abstractmethod
    async def attend(self, room: str, presence: bytes | None, lease_ms: int) -> list[bytes]:
        """Say who is in the room on this node, or that nobody is, and get the other nodes' word."""

    @abstractmethod
    async def say(self, room: str, key: bytes, line: bytes) -> None:
        """Keep a line of chat for as long as the room, unless a recent one has this key."""

    @abstractmethod
    async def chat(self, room: str) -> list[bytes]:
        """The last `CHAT_LINES` lines, oldest first."""

    @abstractmethod
    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        """Set the name unless it has a value other than `stale`, and get the value that stands."""

    @abstractmethod
    async def advertise(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        """Put a room in the lobby for a while, or take it out."""

    @abstractmethod
    async def listings(self, offset: int, count: int) -> tuple[list[bytes], int]:
        """A part of the lobby from the highest rank down, and the size of the whole."""
