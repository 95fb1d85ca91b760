"""What a node needs of a store. A store sees only bytes: it knows nothing of rooms' rules."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from hopstar_protocol.errors import Refusal

HEAD_BYTES = 10
"""An entry's first bytes. They hold a digest of the entry and of the whole log before it."""

CHAT_LINES = 50

FOREVER_MS = 1000 * 365 * 86_400_000
"""The life of a log or a claim that is not to expire."""


LEASE_MS = 10_000
"""How long other nodes trust a node that has gone silent. It renews its lease every second."""


class Tip(Struct, frozen=True, gc=False):
    """The end of a log. After a failover another history can reach the same length."""

    seq: int
    head: bytes


EMPTY = Tip(0, b"")


class Glance(Struct, frozen=True, gc=False):
    """Enough of a room to tell whether a node has missed anything."""

    head: bytes
    """That of the log's last entry. It is empty if there is none, or it cannot be read."""
    own: bytes | None
    """This node's report of presence. It is empty if it is due to be made again."""
    others: Sequence[bytes] = ()


class Mark(Struct, frozen=True, gc=False):
    """A room that needs looking at, and the lease under which it was taken."""

    room: str
    lease: str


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
    """What other nodes publish about a room. Any publication may be lost, late or repeated."""

    def on_entries(self, after: int, entries: Sequence[bytes]) -> None: ...

    def on_chat(self, line: bytes) -> None: ...

    def on_presence(self) -> None: ...

    def on_erased(self) -> None:
        """The log was replaced or chat was removed, by any node, this one too. Read both anew."""

    def on_subscribed(self) -> None:
        """Publications arrive from now on. Whatever came before must be read."""


class LogStore(Protocol):
    """Each room's log. It only grows, unless something must be erased from it."""

    async def append(
        self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int, mark: bool = False
    ) -> bool:
        """Add all the entries durably and publish them, if the log still ends at `tip`.

        With `mark`, the same atomic step marks the room as changed.

        False says only that the log no longer ends there: this very write may have been the one
        that extended it.
        """

    async def read(self, room: str, tip: Tip) -> list[bytes] | None:
        """The entries after `tip`, or None if the log does not contain that tip."""

    async def replace(self, room: str, tip: Tip, entries: Sequence[bytes]) -> bool:
        """Swap the whole log for these entries and mark the room, if the log still ends at `tip`.

        The log keeps its life, and no repair brings the old entries back. With no entries the room
        is deleted, with its chat, presence and listing. False means what it does for `append`.
        """

    def scan(self) -> AsyncIterator[list[str]]:
        """The codes of all rooms, in batches. A code may come twice.

        After `Unavailable`, begin again.
        """


class MarkStore(Protocol):
    """The rooms that need looking at, because they have changed or their due time has come."""

    async def add(self, room: str) -> None:
        """Mark the room as changed. That ends any lease, so it can be taken again at once."""

    async def take(self, count: int, lease_ms: int) -> list[Mark]:
        """At most `count` rooms, the longest waiting first, each hidden until its lease ends.

        A room may have been deleted or have expired since it was marked.
        """

    async def finish(
        self, mark: Mark, due_at: int | None = None, ttl_ms: int | None = None
    ) -> bool:
        """Clear the mark, or have it come back at `due_at`. `ttl_ms` is the room's life from now.

        If the room was marked or taken again since, nothing changes and this gives False.
        """


class AliasStore(Protocol):
    """The player that each linked device stands for. Aliases never expire."""

    async def get(self, device: str) -> str | None: ...

    async def put(self, device: str, player: str, version: int) -> None:
        """Set the alias, unless it already has this version or a higher one."""

    async def changed(self, since: int | None) -> tuple[int, list[str]]:
        """A cursor to ask with next time, and the devices that were set after the cursor `since`.

        None gives the present cursor and no devices.
        """


class RepairStore(Protocol):
    """Putting back the entries that a store lost in a failover or a restart.

    After either, the store stays unavailable to everything but these calls for a short while, so
    that every node can repair before any decides on a log that is too short.
    """

    restarts: int
    """How often this node has found another server in the place of one that it was using."""

    async def wait_for_restart(self, known: int) -> None:
        """Return once `restarts` is more than `known`."""

    async def locate(self, room: str, tip: Tip) -> Tip | None:
        """`tip` if the log contains it, or else the log's own.

        None if the log was deleted, or `tip` was erased from it.
        """

    async def restore(self, room: str, tip: Tip, entries: Sequence[bytes], ttl_ms: int) -> bool:
        """As `LogStore.append` with a mark, for entries that clients have already seen."""


class PresenceStore(Protocol):
    """Who is connected to each room. A node's reports stand for as long as its lease does."""

    async def renew(self, lease_ms: int = LEASE_MS) -> None:
        """Renew this node's lease, and learn whose have lapsed."""

    async def report(self, room: str, presence: bytes | None) -> list[bytes]:
        """Set this node's report, or with None withdraw it, and get the other nodes' reports."""


class ChatStore(Protocol):
    """Each room's last `CHAT_LINES` lines of chat, which expire with its log."""

    async def add(self, room: str, key: bytes, line: bytes) -> None:
        """Keep and publish a line, unless a recent one has this key."""

    async def recent(self, room: str) -> list[bytes]:
        """Oldest first."""

    async def remove(self, room: str, keys: Sequence[bytes]) -> None:
        """Delete the lines that were added with these keys."""


class LobbyStore(Protocol):
    """The listings of public rooms."""

    async def put(self, room: str, listing: bytes | None, rank: int, lease_ms: int) -> None:
        """List a room until the lease ends, or with None take it out."""

    async def renew(self, rooms: Sequence[str], lease_ms: int) -> list[str]:
        """Renew the leases of these rooms, and give those that are not listed."""

    async def page(self, offset: int, count: int) -> tuple[list[bytes], int]:
        """Some listings from the highest rank down, and the number of all."""


class ClaimStore(Protocol):
    """Names that the first node to ask gets to set, for a while or for `FOREVER_MS`."""

    async def claim(self, name: str, value: str, ttl_ms: int, stale: str = "") -> str:
        """Set the name unless it has a value other than `stale`, and get the value that it has."""


class Store(Protocol):
    """A connection to a store, with a part for each kind of data.

    Each coroutine of a part answers or raises `Unavailable` within 3 s, and is safe to repeat.
    """

    log: LogStore
    marks: MarkStore
    aliases: AliasStore
    presence: PresenceStore
    chat: ChatStore
    lobby: LobbyStore
    claims: ClaimStore
    repair: RepairStore | None
    """None for a store that cannot lose a write without losing this node too."""

    async def open(self) -> None:
        """Wait until the store answers, or raise `StartupError` if it never could."""

    async def close(self) -> None: ...

    async def glance(self, rooms: Sequence[str]) -> Mapping[str, Glance]:
        """One read for each shard. It leaves out the rooms of a shard that does not answer."""

    async def scrub(self) -> None:
        """Leave no byte of what was deleted, replaced or has expired in the store's own files.

        On SQLite this rewrites the file, however long that takes, and moves wait for it. It raises
        `Unavailable` while another program is reading the file. Redis's files are Redis's affair.
        """

    @property
    def ready(self) -> bool:
        """Whether the store takes writes."""

    def now(self) -> int:
        """The store's time in milliseconds, whatever this machine's clock says."""

    def outages(self, room: str) -> Sequence[tuple[int, int]]:
        """The start and end of each recent time when this node found the room's shard down."""

    def subscribe(self, room: str, listener: Listener) -> None: ...

    def unsubscribe(self, room: str) -> None: ...
