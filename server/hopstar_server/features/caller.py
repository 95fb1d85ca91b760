"""Who is calling a use case, and how they find a room by its code."""

from collections.abc import Callable, Container
from typing import TypeVar

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import RoomRequest
from hopstar_server.features import quotas
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.room.state import Room

Result = TypeVar("Result")


class Caller:
    """`address` is what the quotas are counted against."""

    __slots__ = ("address", "identity", "node", "quotas", "watching")

    def __init__(self, node: Node, quotas: Quotas, identity: Identity, address: str) -> None:
        self.node = node
        self.quotas = quotas
        self.identity = identity
        self.address = address
        self.watching: Container[str] = ()
        """The codes of the rooms whose events the caller is receiving."""

    @property
    def player(self) -> str:
        return self.identity.player

    @property
    def payer(self) -> Payer:
        return Payer(self.address, self.player)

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
                    if not self._already_knows(await live.current(), live, request):
                        quotas.require(self.quotas.wrong_codes[self.address], "wrong_codes")
                elif live.log.room is None:
                    await live.current()
            except Refusal as refusal:
                if refusal.code == "unknown_room":
                    quotas.take(self.quotas.wrong_codes[self.address], "wrong_codes")
                raise
        return code

    def _already_knows(self, room: Room, live: LiveRoom, request: RoomRequest) -> bool:
        """Whether this player had the code without guessing it."""
        return (
            room.settings.public
            or self.player in (room.host, *(seat.player for seat in room.seats))
            or self.identity.request_key(request) in live.log.request_keys
        )
