"""A game's review in the store, so that it is computed once, whichever node is asked.

One claim holds it. While a node works on it, the claim is a short lease with that node's progress;
if the node dies, the lease lapses and another takes over. Then the claim is the review itself.
"""

import msgspec
from msgspec import Struct

from hopstar_protocol.values import SeatReview
from hopstar_server.node.context import Context

_LEASE_MS = 4000


class Review(Struct, frozen=True, tag="review"):
    to_go: tuple[tuple[float, ...], ...]
    seats: tuple[SeatReview, ...]


class Progress(Struct, frozen=True):
    """How many reviews are `ahead` of this one, and how many of its moves are `done`."""

    ahead: int
    done: int


class _Lease(Struct, frozen=True, tag="lease"):
    node: str
    progress: Progress


_decode = msgspec.json.Decoder(Review | _Lease).decode


class StoredReview:
    def __init__(self, context: Context, game: str, lifetime_ms: int) -> None:
        self.name = f"review:{game}"
        self._lifetime_ms = lifetime_ms
        self._context = context
        self._replaceable = ""

    async def read(self) -> Review | Progress | None:
        # Claiming the empty value only reads, as any other value replaces it.
        return self._parse(await self._context.store.claims.claim(self.name, "", 1))

    async def claim(self, progress: Progress) -> Review | Progress | None:
        """Take or renew the lease and get None, or else get what another node has."""
        lease = _Lease(self._context.name, progress)
        return self._parse(await self._write(lease, _LEASE_MS))

    async def keep(self, review: Review) -> None:
        """It replaces any node's lease."""
        standing = await self._write(review, self._lifetime_ms)
        if not isinstance(self._parse(standing), Review):
            self._replaceable = standing
            await self._write(review, self._lifetime_ms)

    async def _write(self, value: Review | _Lease, ttl_ms: int) -> str:
        text = msgspec.json.encode(value).decode()
        return await self._context.store.claims.claim(self.name, text, ttl_ms, self._replaceable)

    def _parse(self, text: str) -> Review | Progress | None:
        """Nothing, this node's own lease, and what cannot be read are all free to be replaced."""
        try:
            found: Review | _Lease | None = _decode(text)
        except msgspec.DecodeError:
            found = None
        if isinstance(found, Review):
            return found
        if found and found.node != self._context.name:
            return found.progress
        self._replaceable = text
        return None
