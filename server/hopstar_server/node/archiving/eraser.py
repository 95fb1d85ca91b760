"""Carrying out erasures: in the live store, in the archive, and then in their files."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

import structlog

from hopstar_protocol.errors import Refusal
from hopstar_server.archive.client import Archive
from hopstar_server.node.archiving import aliases, projection
from hopstar_server.node.archiving.follower import Follower
from hopstar_server.node.context import Context
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.chat import decode_lines
from hopstar_server.node.rooms.live_room import Hold, LiveRoom
from hopstar_server.room import erasing
from hopstar_server.store.contract import EMPTY, HEAD_BYTES, Tip, Unreadable

log = structlog.get_logger()

# Rewriting an SQLite file holds up its writers, so that takes at most a tenth of the time.
_REST_PER_SCRUB = 9
_MARK_BATCHES = 20


class Eraser:
    def __init__(self, context: Context, hold: Callable[[str], Hold], follower: Follower) -> None:
        self._context = context
        self._hold = hold
        self._follower = follower
        self._turn = asyncio.Lock()
        self._next_scrub_at = 0.0

    async def work_off(self) -> None:
        archive = await self._context.pairing.open()
        for player in await archive.clubs.orphans():
            await archive.erasures.erase_player(player, self._context.store.now())
        if (await archive.erasures.pending()).asked:
            # The archive says where a player is mentioned, so it must have their latest rooms.
            for _ in range(_MARK_BATCHES):
                if not await self._follower.follow_marks():
                    break
            await self.carry_out(archive)

    async def carry_out(self, archive: Archive) -> None:
        """Every step may be repeated, so nodes may do this at once, or die at any point."""
        async with self._turn:
            await aliases.publish(self._context, archive)
            while (pending := await archive.erasures.pending()).mentions:
                for room, players in pending.mentions.items():
                    await self._blank_out(archive, room, players)
            for room in pending.rooms:
                await self._delete(archive, room)
            if pending.asked:
                await self._scrub(archive)
                await archive.erasures.finish(pending.asked)

    async def _blank_out(self, archive: Archive, room: str, players: Collection[str]) -> None:
        try:
            with self._hold(room) as live:
                is_live = await self._blank_out_live(archive, live, players)
            found = (await self._follower.follow([room])).get(room) if is_live else None
            # A store that was restored from a backup may have only the start of an archived game.
            if found is None or await archive.games.tips([room]) != {room: found.game.tip}:
                await self._blank_out_archived(archive, room, players)
        except Unreadable as error:
            if error.reason != "damaged":
                raise
            log.warning("deleting a damaged room, as it cannot be erased from", room=room)
            await self._delete(archive, room)

    async def _blank_out_live(
        self, archive: Archive, live: LiveRoom, players: Collection[str]
    ) -> bool:
        """False if the store has no such room, now that this is done."""
        store = self._context.store
        while True:
            await live.read_presence()
            try:
                while await live.log.commit(lambda room, env: erasing.withdraw(room, players, env)):
                    pass
            except Refusal as refusal:
                if refusal.code != "unknown_room":
                    raise
            stored = await store.log.read(live.code, EMPTY)
            if not stored:
                return False
            # Somebody may have sat down since, and started a game that waits for the leaver.
            if _tip(stored) != live.log.tip:
                continue
            blanked = await archive.compute(partial(projection.blank_out, stored, players))
            if blanked == stored or await store.log.replace(live.code, _tip(stored), blanked):
                break
        self._context.repair.forget(live.code)
        if not blanked:
            await archive.games.remove([live.code])
        lines = decode_lines(await store.chat.recent(live.code))
        if theirs := [bytes.fromhex(line.key) for line in lines if line.player in players]:
            await store.chat.remove(live.code, theirs)
        await live.log.catch_up()
        return bool(blanked)

    async def _blank_out_archived(
        self, archive: Archive, room: str, players: Collection[str]
    ) -> None:
        packed = await archive.games.log(room)
        stored = entries.unpack(packed) if packed else []
        if blanked := stored and await archive.compute(
            partial(projection.blank_out, stored, players)
        ):
            reading = projection.Reading(room, self._context.store.now(), blanked)
            found = await archive.compute(partial(projection.project, reading))
            await archive.games.save([found.game])
        else:
            await archive.games.remove([room])
            await self._context.store.marks.add(room)

    async def _delete(self, archive: Archive, room: str) -> None:
        store = self._context.store
        with suppress(Unreadable), self._hold(room) as live:
            while stored := await store.log.read(room, EMPTY):
                await store.log.replace(room, _tip(stored), [])
            self._context.repair.forget(room)
            await live.log.catch_up()
        await archive.games.remove([room])

    async def _scrub(self, archive: Archive) -> None:
        await asyncio.sleep(max(0, self._next_scrub_at - time.monotonic()))
        began = time.monotonic()
        await self._context.store.scrub()
        await archive.scrub()
        self._next_scrub_at = time.monotonic() + _REST_PER_SCRUB * (time.monotonic() - began)


def _tip(stored: list[bytes]) -> Tip:
    return Tip(len(stored), stored[-1][:HEAD_BYTES])
