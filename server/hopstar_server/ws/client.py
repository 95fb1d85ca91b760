"""The caller at the other end of a socket, and the rooms that it watches."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any

from hopstar_protocol.encoding import MSGPACK
from hopstar_protocol.errors import Refusal
from hopstar_protocol.notices import AccessChanged
from hopstar_protocol.requests import Request
from hopstar_protocol.values import Access
from hopstar_server.features import bans, history
from hopstar_server.features.caller import Caller
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.watcher import Outgoing, Send
from hopstar_server.room import admission

NOBODY = Identity("")
"""A client's identity until its `hello`."""

_NO_ACCESS = Access()


class Client(Caller):
    __slots__ = (
        "_groups",
        "_told",
        "encoding",
        "is_confirmed",
        "lost_rights",
        "send",
        "share_url",
        "wants_legal",
    )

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
        self.wants_legal = False
        self.watching = {}
        self.lost_rights = False
        """Whether it may be following something that it would no longer be let in to."""
        self._told = _NO_ACCESS
        self._groups: Collection[str] = ()

    def greet(self, identity: Identity, is_confirmed: bool) -> Access | None:
        """Become this player. Gives their access, unless it is empty."""
        self._become(identity)
        self.is_confirmed, self._told = is_confirmed, self.access()
        return None if self._told == _NO_ACCESS else self._told

    def adopt(self, identity: Identity) -> None:
        self._become(identity)
        self.tell_access()

    def tell_access(self) -> None:
        if self.identity is not NOBODY and (access := self.access()) != self._told:
            self._told = access
            self.send(Outgoing(AccessChanged(access)))

    def depart(self) -> None:
        """The connection is ending."""
        self.unwatch_all()
        self._attend(self.player, ())

    def _become(self, identity: Identity) -> None:
        rights = identity.person.rights
        if identity.player == self.player and rights.lacks_any_of(self.rights):
            self.lost_rights = True
        groups = [one.club for one in rights.clubs] + [one.tournament for one in rights.tournaments]
        self._attend(identity.player, groups)
        self.identity = identity
        if rights.ban and rights.ban.network and rights.is_banned(self.now()):
            self.node.context.spawn(bans.note_network(self))

    def _attend(self, player: str, groups: Collection[str]) -> None:
        self.node.attendance.arrive(player, groups)
        self.node.attendance.depart(self.player, self._groups)
        self._groups = groups

    def require_space_to_watch(self, code: str | None = None) -> None:
        most = self.quotas.limits.rooms_per_connection
        if code not in self.watching and len(self.watching) >= most:
            message = f"A connection may watch {most:.0f} rooms. Send `unwatch` for one."
            raise Refusal("not_allowed", message, "too_many_rooms")

    def watch(self, code: str, missed: list[Entry] | None = None) -> None:
        """Send the `missed` entries or else a snapshot, and from now on every event."""
        self.require_space_to_watch(code)
        with self.node.hold(code) as live:
            admission.require_entry(live.log.require_room(), self.person)
            live.attach(self, missed)
            self.watching[code] = live
            history.note_seen(self, live)

    def unwatch(self, code: str) -> None:
        if live := self.watching.pop(code, None):
            live.detach(self)

    def unwatch_all(self) -> None:
        for code in list(self.watching):
            self.unwatch(code)
        for pages in self.node.lobby, self.node.clubs, self.node.tournaments:
            pages.unfollow(self)

    def on_closed(self, code: str) -> None:
        self.watching.pop(code, None)


Handlers = dict[type[Request], Callable[[Client, Any], Awaitable[object]]]
"""Each gives its reply, or None for a plain `ok`."""
