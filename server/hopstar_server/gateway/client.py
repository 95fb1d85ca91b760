"""A connection as its requests see it: who is speaking, and which rooms they watch."""

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import RoomRequest
from hopstar_server.gateway import quotas
from hopstar_server.gateway.quotas import Quotas
from hopstar_server.gateway.send_queue import SendQueue
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.watcher import Send
from hopstar_server.room.state import Room


class Client:
    __slots__ = (
        "address",
        "identity",
        "node",
        "quotas",
        "send",
        "send_queue",
        "share_url",
        "watching",
    )

    def __init__(
        self, node: Node, quotas: Quotas, send_queue: SendQueue, address: str, share_url: str | None
    ) -> None:
        self.node = node
        self.quotas = quotas
        self.send_queue = send_queue
        self.send: Send = send_queue.post
        self.address = address
        self.share_url = share_url
        self.identity: Identity | None = None
        self.watching: dict[str, LiveRoom] = {}

    @property
    def who(self) -> Identity:
        if self.identity is None:
            raise Refusal("not_allowed", "Send `hello` first.", "no_hello")
        return self.identity

    @property
    def player(self) -> str:
        return self.who.player

    def on_closed(self, code: str) -> None:
        self.watching.pop(code, None)

    async def find(self, request: RoomRequest) -> str:
        """The code of a room that exists. Wrong ones count against the address."""
        code = read_code(request.room)
        if code in self.watching:
            return code
        with self.node.hold(code) as live:
            try:
                # Past the limit a right guess must look like a wrong one.
                if self.quotas.wrong_codes[self.address].wait():
                    if not self._knows(await live.current(), live, request):
                        quotas.require(self.quotas.wrong_codes[self.address], "wrong_codes")
                elif live.log.room is None:
                    await live.current()
            except Refusal as refusal:
                if refusal.code == "unknown_room":
                    quotas.take(self.quotas.wrong_codes[self.address], "wrong_codes")
                raise
        return code

    def _knows(self, room: Room, live: LiveRoom, request: RoomRequest) -> bool:
        """Whether this player cannot have been guessing."""
        return (
            room.settings.public
            or self.player in (room.host, *(seat.player for seat in room.seats))
            or self.who.request_key(request) in live.log.request_keys
        )

    def require_room_to_watch(self, code: str | None = None) -> None:
        most = self.quotas.limits.rooms_per_connection
        if code not in self.watching and len(self.watching) >= most:
            message = f"A connection may watch {most:.0f} rooms. Send `unwatch` for one."
            raise Refusal("not_allowed", message, "too_many_rooms")

    def watch(self, live: LiveRoom, missed: list[Entry] | None = None) -> None:
        live.attach(self, missed)
        self.watching[live.code] = live

    def unwatch(self, code: str) -> None:
        if live := self.watching.pop(code, None):
            live.detach(self)

    def unwatch_all(self) -> None:
        for code in list(self.watching):
            self.unwatch(code)
        self.node.lobby.unfollow(self)
