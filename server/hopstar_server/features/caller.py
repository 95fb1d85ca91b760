"""Who is calling a use case, and how they find a room by its code."""

import asyncio
import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Literal, TypeVar

import msgspec

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.requests import Join, RoomRequest
from hopstar_protocol.values import Access
from hopstar_server.archive.client import Archive
from hopstar_server.archive.rows import ArchiveDown, Asker
from hopstar_server.features import quotas
from hopstar_server.features.quotas import Quotas
from hopstar_server.identity import Identity
from hopstar_server.node.archiving import aliases
from hopstar_server.node.node import Node
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.workers.fair_queue import Payer
from hopstar_server.rights import NO_RIGHTS, RIGHTS_PREFIX, Rights, access, denied, refusal
from hopstar_server.room import admission, seating
from hopstar_server.room.environment import Person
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
    def person(self) -> Person:
        return self.identity.person

    @property
    def rights(self) -> Rights:
        return self.identity.person.rights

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

    def access(self) -> Access:
        return access(self.rights, self._denied())

    def require(self, activity: Literal["play", "create", "lobby", "match"]) -> None:
        if reason := self._denied().get(activity):
            raise refusal(reason)

    def require_no_card(self) -> None:
        """A card's holder belongs to their club, and has no other way in or out."""
        if self.rights.card:
            raise refusal("carded")

    async def publish(self) -> None:
        """After a change to anybody's rights or devices, put it into effect, here at once."""
        await aliases.publish(self.node.context, await self.archive())
        await self.refresh()

    async def refresh(self) -> None:
        """Read this caller's rights again."""
        identity = self.identity
        found = await resolve(self.node, identity)
        # A device that is now another player's is left to its transport.
        if self.identity is identity and found.player == identity.player:
            self.adopt(found)

    def adopt(self, identity: Identity) -> None:
        self.identity = identity

    async def compute(self, call: Callable[[], Result], moves: int = 0) -> Result:
        """Make a call in a worker process, on this caller's account. It replays about `moves`.

        The call and its result are pickled, so pass a `partial` of a module's function, and keep
        the result small. A `Refusal` that it raises is raised here, as is `rate_limited` when the
        queue is full or the caller has used up their share.
        """
        return await self.node.context.jobs.run(self.payer, call, moves)

    @contextmanager
    def paying_for_a_room(self, free: bool) -> Iterator[None]:
        """Count a new room against the address, unless it is `free` or the block refuses it."""
        if not free:
            self.node.capacity.require_space()
            quotas.require(self.quotas.new_rooms[self.address], "new_rooms")
        yield
        if not free:
            self.quotas.new_rooms[self.address].spend()

    async def find(self, request: RoomRequest) -> str:
        """The code of the request's room, which exists and lets this caller in.

        Wrong codes count against the address.
        """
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
                else:
                    await live.current()
            except Refusal as error:
                # With the archive down, a code that the store lacks is as good as wrong.
                if error.code == "unknown_room" or isinstance(error, ArchiveDown):
                    quotas.take(self.quotas.wrong_codes[self.address], "wrong_codes")
                raise
            # A repeated request gets its old answer, even from somebody who has since been removed.
            if self.identity.request_key(request) not in live.log.request_keys:
                has_key = isinstance(request, Join) and request.key is not None
                admission.require_entry(live.log.require_room(), self.person, has_key)
            if former := self.identity.former:
                person = self.identity.person
                await live.log.commit(lambda room, _: seating.reclaim(room, person, former))
        return code

    def _denied(self) -> dict[str, str]:
        return denied(self.rights, self.node.context.policy.value, self.address, self.now())

    def _already_knows(self, room: Room, live: LiveRoom, request: RoomRequest) -> bool:
        """Whether this player had the code without guessing it."""
        ids, club = self.person.ids, room.settings.club
        return (
            room.settings.public
            or self.rights.membership(club) is not None
            or not ids.isdisjoint((room.host, *(seat.player for seat in room.seats)))
            or self.identity.request_key(request) in live.log.request_keys
        )


async def resolve(node: Node, identity: Identity) -> Identity:
    """The identity with the player and the rights that its device has now. It needs no archive."""
    get, policy = node.context.store.aliases.get, node.context.policy
    if not policy.is_known:
        await policy.read()
    # Most devices are their own players, and for those this is one round trip.
    alias, text = await asyncio.gather(get(identity.device), get(RIGHTS_PREFIX + identity.device))
    found = identity.with_alias(alias)
    if found.player != identity.device:
        text = await get(RIGHTS_PREFIX + found.player)
    return found.with_rights(msgspec.json.decode(text, type=Rights) if text else NO_RIGHTS)
