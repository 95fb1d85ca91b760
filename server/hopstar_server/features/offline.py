"""Taking in a game that was played on a device, and deleting one that has gone on there."""

import itertools
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hopstar_protocol import offline
from hopstar_protocol.codes import make_code
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.client import Archive
from hopstar_server.features import quotas
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms import entries
from hopstar_server.room import erasing, uploading
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room
from hopstar_server.store.contract import EMPTY, Unavailable

_DAY_MS = 86_400_000
_OLDEST_MS = 365 * _DAY_MS


async def upload(caller: Caller, request: offline.Upload) -> offline.UploadOk:
    """The reply waits for the archive, since the device then deletes its own copy."""
    archive, context = await caller.archive(), caller.node.context
    # The token outlasts a link to another player, so the same game always comes to the same code.
    once = replace(request, id=request.key)
    key = caller.identity.request_key(once)
    for attempt in itertools.count():
        code = make_code(caller.identity.secret_for(once, f"room {attempt}"))
        while not (stored := await _stored(caller, archive, code)):
            with caller.paying_for_a_room(free=False):
                checked = await _check(caller, archive, request, code, key)
                await context.store.log.append(code, EMPTY, checked, context.lifetimes.ended, True)
        if next(entries.decode(EMPTY, stored)).key == key:
            break
    if not await archive.games.tips([code]):
        await caller.node.archiving.follower.follow([code])
        if not await archive.games.tips([code]):
            raise Unavailable
    return offline.UploadOk(request.id, code)


async def _stored(caller: Caller, archive: Archive, code: str) -> list[bytes]:
    if stored := await caller.node.context.store.log.read(code, EMPTY):
        return stored
    packed = await archive.games.log(code)
    return entries.unpack(packed) if packed else []


async def _check(
    caller: Caller, archive: Archive, request: offline.Upload, code: str, key: bytes
) -> list[bytes]:
    caller.require("create")
    await archive.erasures.require_own_game(caller.asker, request.player, code)
    request = _within_time(caller, request)
    quotas.take(caller.quotas.uploads[caller.player], "uploads")
    steps = uploading.read_steps(request.steps)
    return await caller.compute(partial(_replay, caller.person, request, steps, key), len(steps))


def _within_time(caller: Caller, request: offline.Upload) -> offline.Upload:
    """A device's clock may be fast, or be put back in mid-game, and that must cost no game."""
    kept_ms = min(_OLDEST_MS, caller.node.context.lifetimes.archived or _OLDEST_MS)
    oldest, ended_at = caller.now() - kept_ms, min(request.ended_at, caller.now())
    if ended_at < oldest:
        message = f"This server takes games of the last {kept_ms / _DAY_MS:g} days."
        raise Refusal("not_allowed", message, "too_old")
    started_at = request.started_at if oldest <= request.started_at <= ended_at else ended_at
    return replace(request, started_at=started_at, ended_at=ended_at)


def _replay(
    person: Person, request: offline.Upload, steps: Sequence[str], key: bytes
) -> list[bytes]:
    opened, *rest = uploading.replay(person, request, steps)
    (first,), stored = entries.encode(EMPTY, [opened], request.started_at, key)
    return stored + entries.encode(first.tip, rest, request.ended_at, None)[1]


async def discard(caller: Caller, request: offline.Discard) -> None:
    context = caller.node.context
    try:
        with caller.node.hold(await caller.find(request)) as live:
            while True:
                room = await live.current()
                _require_left_behind(room, caller.person, request.ply)
                # Only an ended game stays in the archive when its log has gone.
                archive = await caller.archive() if room.ended else None
                if live.log.room is room and await context.store.log.replace(
                    live.code, live.log.tip, []
                ):
                    break
            context.repair.forget(live.code)
            await live.log.catch_up()
            if archive:
                await archive.games.remove([live.code])
    except Refusal as refusal:
        # A repeat finds it gone.
        if refusal.code != "unknown_room":
            raise


def _require_left_behind(room: Room, person: Person, ply: int) -> None:
    mine = room.require_seated(person.player)
    room.require_friendly()
    room.require_unrated()
    is_open = room.settings.public or any(seat.kind == "open" for seat in room.seats)
    if is_open or erasing.has_others(room, person.ids):
        message = "Only a private game against CPUs alone can be discarded."
        raise Refusal("not_allowed", message, "not_alone")
    later = itertools.islice(room.moves.backwards(), max(0, room.moves.ply - ply))
    # One move may have arrived whose reply did not, and the clock may have run out meanwhile.
    made = sum(move.seat in mine and not move.covered for move in later)
    if made > 1 or (room.ended and room.ended.reason != "timeout"):
        raise Refusal("stale", f"The game has gone on here since ply {ply}.")
