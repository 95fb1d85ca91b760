"""Who is calling a use case, and how they find a room by its code."""

import re
from collections.abc import Callable, Container
from typing import TypeVar

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import RoomRequest
from hopstar_server.archive.client import Archive
from hopstar_server.archive.rows import ArchiveDown, Asker
from hopstar_server.features import quotas
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.room import seating
from hopstar_server.room.state import Room

Result = TypeVar("Result")


class Caller:
    """`address` is what the quotas are counted against."""

    __slots__ = ("address", "identity", "node", "origin", "quotas", "watching")

    def __init__(self, node: Node, quotas: Quotas, identity: Identity, address: str) -> None:
        self.node = node
        self.quotas = quotas
        self.identity = identity
        self.address = address
        self.origin = ""
        """That of the page that is calling, if a page is."""
        self.watching: Container[str] = ()
        """The codes of the rooms whose events the caller is receiving."""

    @property
    def player(self) -> str:
        return self.identity.player

    @property
    def payer(self) -> Payer:
        return Payer(self.address, self.player)

    @property
    def asker(self) -> Asker:
        return Asker(self.identity.device, self.identity.player)

    @property
    def site(self) -> str | None:
        """The host name in the origin."""
        found = re.fullmatch(r"https?://([a-z0-9.-]{1,253})(:[0-9]+)?", self.origin)
        return found[1] if found else None

    def now(self) -> int:
        return self.node.context.store.now()

    async def archive(self) -> Archive:
        """Or a refusal with the code `unavailable`."""
        return await self.node.context.pairing.open()

    async def compute(self, call: Callable[[], Result], moves: int = 0) -> Result:
        """Make a call in a worker process, on this caller's account. It replays about `moves`.

        The call and its result are pickled, so pass a `partial` of a module's function, and keep
        the result small. A `Refusal` that it raises is raised here, as is `rate_limited` when the
        queue is full or the caller has used up their share.
        """
        return await self.node.context.jobs.run(self.payer, call, moves)

    async def find(self, request: RoomRequest) -> str:
        """The code of the request's room, which exists. Wrong codes count against the address."""
        code = read_code(request.room)
        if code in self.watching:
            return code
        with self.node.hold(code) as live:
            try:
                # Past the limit, a right guess must get the same answer as a wrong one.
                if self.quotas.wrong_codes[self.address].wait():
                    await live.log.catch_up()
                    if not self._already_knows(live.log.require_room(), live, request):
                        quotas.require(self.quotas.wrong_codes[self.address], "wrong_codes")
                elif live.log.room is None:
                    await live.current()
            except Refusal as refusal:
                # With the archive down, a code that the store lacks is as good as wrong.
                if refusal.code == "unknown_room" or isinstance(refusal, ArchiveDown):
                    quotas.take(self.quotas.wrong_codes[self.address], "wrong_codes")
                raise
            if former := self.identity.former:
                person = self.identity.person
                await live.log.commit(lambda room, _: seating.reclaim(room, person, former))
        return code

    def _already_knows(self, room: Room, live: LiveRoom, request: RoomRequest) -> bool:
        """Whether this player had the code without guessing it."""
        ids = {self.player, *self.identity.former}
        return (
            room.settings.public
            or not ids.isdisjoint((room.host, *(seat.player for seat in room.seats)))
            or self.identity.request_key(request) in live.log.request_keys
        )
