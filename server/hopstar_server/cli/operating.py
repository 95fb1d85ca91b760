"""What `hopstar admin` does to a server's store and archive."""

import asyncio
import secrets
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hopstar_server.archive.client import Archive
from hopstar_server.archive.operator_rows import Act
from hopstar_server.archive.rating_rebuild import Rebuilt, rebuild
from hopstar_server.archive.rows import ArchiveDown, Sighting
from hopstar_server.cli import values
from hopstar_server.errors import FolderInUse, StartupError
from hopstar_server.features.operator.desk import INVITATION_LENGTH
from hopstar_server.features.players import new_code
from hopstar_server.limits import Limits
from hopstar_server.node.archiving import aliases
from hopstar_server.node.archiving.pairing import NoArchive
from hopstar_server.node.archiving.projection import project_archived
from hopstar_server.node.context import Context, Lifetimes
from hopstar_server.node.node import Node
from hopstar_server.node.workers.pool import CpuPool
from hopstar_server.store.contract import EMPTY
from hopstar_server.store.sqlite.tables import FILE_NAME

if TYPE_CHECKING:
    from hopstar_server.store.redis.url import RedisUrl

_OPEN_SECONDS = 5
_FOLLOW_SECONDS = 3
_ERASE_SECONDS = 120
_POLL_SECONDS = 0.2
# The server's own are not known here, and a room must not expire early for having been erased from.
_LIFETIMES = Lifetimes(*[365 * 86_400_000] * 4)


class Operator:
    """With no `node`, a running server holds the embedded store, and it does the work there."""

    def __init__(self, archive: Archive, node: Node | None) -> None:
        self._archive = archive
        self._node = node

    async def catch_up(self) -> None:
        """Bring in the rooms that no server has followed yet."""
        if self._node:
            follower = self._node.archiving.follower
            async for rooms in follower.mark_unfollowed(self._archive):
                await follower.follow(rooms)

    async def find(self, text: str) -> list[Sighting]:
        await self.catch_up()
        return await self._archive.upkeep.find(text)

    async def erase_player(self, player: str) -> None:
        await self._require_known(player, f"No player has the id {player}. `find` shows ids.")
        erased = await self._archive.erasures.erase_player(player, self._now())
        await self._archive.audit.record(self._act(), "player_erased", erased)
        await self._finish(erased)

    async def erase_room(self, room: str) -> None:
        # The archive does not know a room that is damaged.
        if not (self._node and await self._node.context.store.log.read(room, EMPTY)):
            await self._require_known(room, f"There is no room {room}.")
        await self._archive.erasures.erase_room(room, self._now())
        await self._archive.audit.record(self._act(), "room_erased", room)
        await self._finish(room)

    async def rebuild_ratings(self) -> Rebuilt:
        await self.catch_up()
        # Not in the archive's process, whose queries have only seconds.
        return await asyncio.to_thread(rebuild, self._archive.location, project_archived)

    async def new_secret(self) -> str:
        secret = secrets.token_hex(24)
        await self._archive.operators.set_secret(self._act(), secret)
        return secret

    async def invite(self, places: int, only: bool) -> str:
        code = new_code(INVITATION_LENGTH)
        await self._archive.invitations.add(self._act(), code, "", places)
        if only:
            await self._archive.operators.switch(self._act(), "invitation_only", True)
        if self._node:
            await aliases.publish(self._node.context, self._archive)
        return code

    async def _require_known(self, subject: str, message: str) -> None:
        await self.catch_up()
        until = time.monotonic() + (0 if self._node else _FOLLOW_SECONDS)
        while not await self._archive.erasures.is_known(subject):
            if time.monotonic() >= until:
                raise StartupError(message)
            await asyncio.sleep(_POLL_SECONDS)

    async def _finish(self, subject: str) -> None:
        until = time.monotonic() + _ERASE_SECONDS
        while await self._archive.erasures.is_pending(subject):
            if time.monotonic() > until:
                raise StartupError("The server is still erasing. Run this again to see it end.")
            if self._node:
                await self._node.archiving.eraser.carry_out(self._archive)
            else:
                await asyncio.sleep(_POLL_SECONDS)

    def _act(self) -> Act:
        return Act("command", self._now())

    def _now(self) -> int:
        return self._node.context.store.now() if self._node else time.time_ns() // 1_000_000


@asynccontextmanager
async def operate(
    place: "RedisUrl | Path", location: Path | str, adopt: bool, may_be_new: bool
) -> AsyncIterator[Operator]:
    if isinstance(place, Path) and not (place / FILE_NAME).exists():
        if not may_be_new:
            message = f"There are no rooms in {place}. Give the server's --data or --redis."
            raise StartupError(message)
        print(f"No server has run in {place} yet. This holds for one that does.", file=sys.stderr)
    archive, named = Archive(location), values.describe_archive(location)
    try:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(archive.close)
            yield Operator(archive, await _open_node(stack, place, archive, adopt))
    except ArchiveDown as down:
        raise StartupError(f"Cannot use the archive, {named}: {down.cause}") from None
    except NoArchive:
        message = f"{named} is not these rooms' archive. Give the server's --data or --database."
        raise StartupError(message) from None


async def _open_node(
    stack: AsyncExitStack, place: "RedisUrl | Path", archive: Archive, adopt: bool
) -> Node | None:
    try:
        store = values.open_store(place)
        stack.push_async_callback(store.close)
        await asyncio.wait_for(store.open(), _OPEN_SECONDS)
    except FolderInUse:
        return None
    except TimeoutError:
        raise StartupError(f"Redis at {place} does not answer.") from None
    limits, adopt = Limits.lifted(), adopt or isinstance(place, Path)
    context = Context(
        store, CpuPool(1, limits), limits, _LIFETIMES, archive=archive, adopt_archive=adopt
    )
    # Deadlines and CPUs' moves are left to the server.
    context.draining = True
    node = Node(context)
    stack.push_async_callback(node.close)
    await context.pairing.open()
    return node
