"""The caller at the other end of a socket, and the rooms that it watches."""

from hopstar_protocol.encoding import MSGPACK
from hopstar_protocol.errors import Refusal
from hopstar_server.features import history
from hopstar_server.features.caller import Caller
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.watcher import Send

NOBODY = Identity("")
"""A client's identity until its `hello`."""


class Client(Caller):
    __slots__ = ("encoding", "is_confirmed", "send", "share_url")

    watching: dict[str, LiveRoom]

    def __init__(
        self, node: Node, quotas: Quotas, send: Send, address: str, share_url: str | None
    ) -> None:
        super().__init__(node, quotas, NOBODY, address)
        self.encoding = MSGPACK.subprotocol
        """The name of the encoding that its session speaks."""
        self.is_confirmed = True
        """False if the store was down at `hello`, so that the token may be another player's."""
        self.send = send
        self.share_url = share_url
        self.watching = {}

    def require_space_to_watch(self, code: str | None = None) -> None:
        most = self.quotas.limits.rooms_per_connection
        if code not in self.watching and len(self.watching) >= most:
            message = f"A connection may watch {most:.0f} rooms. Send `unwatch` for one."
            raise Refusal("not_allowed", message, "too_many_rooms")

    def watch(self, code: str, missed: list[Entry] | None = None) -> None:
        """Send the `missed` entries or else a snapshot, and from now on every event."""
        self.require_space_to_watch(code)
        with self.node.hold(code) as live:
            live.attach(self, missed)
            self.watching[code] = live
            history.note_seen(self, live)

    def unwatch(self, code: str) -> None:
        if live := self.watching.pop(code, None):
            live.detach(self)

    def unwatch_all(self) -> None:
        for code in list(self.watching):
            self.unwatch(code)
        self.node.lobby.unfollow(self)

    def on_closed(self, code: str) -> None:
        self.watching.pop(code, None)
