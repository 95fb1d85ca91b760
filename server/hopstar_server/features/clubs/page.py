"""Reading a club's page, once or again and again."""

from msgspec.structs import replace

from hopstar_protocol.clubs import ClubChanged, ClubView
from hopstar_server.features.caller import Caller
from hopstar_server.node.node import Node
from hopstar_server.rights import refusal


class Page:
    """The page as members or as organisers see it. The archive sends it only when it changes."""

    def __init__(self, node: Node, club: str, for_organiser: bool) -> None:
        self.name = club, for_organiser
        self._node = node
        self._stamp: object = None
        self._view: ClubView | None = None

    async def read(self) -> ClubChanged:
        archive = await self._node.context.pairing.open()
        self._stamp, changed = await archive.club_pages.page(*self.name, self._stamp)
        self._view = view = changed or self._view
        if self._stamp is None or view is None:
            raise refusal("members_only")
        connected = await self._node.attendance.here(view.club)
        here = tuple(one.player for one in view.members if one.player in connected)
        return ClubChanged(replace(view, here=here))


async def open_page(caller: Caller, club: str) -> Page:
    organises = await (await caller.archive()).club_pages.organises(caller.asker, club)

    def holds_the_right() -> bool:
        mine = caller.rights.membership(club)
        return mine is not None and mine.organiser == organises

    # A follower is cut off when it loses a right, so it must first be known to have that right.
    if not holds_the_right():
        await caller.publish()
        if not holds_the_right():
            raise refusal("members_only")
    return Page(caller.node, club, organises)
