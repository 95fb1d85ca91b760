"""A player's data is theirs: downloading all of it, and having it erased."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from hopstar_protocol import players as messages
from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import Games, GameSummary
from hopstar_server.archive.client import Archive
from hopstar_server.features import history, players, rendering
from hopstar_server.features.caller import Caller
from hopstar_server.node.archiving import aliases
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.chat import decode_lines
from hopstar_server.store.contract import EMPTY, Unreadable

_ERASE_SECONDS = 8


async def takeout(caller: Caller, request: messages.Takeout) -> messages.TakeoutOk:
    archive, wanted = await caller.archive(), Games(id="", before=request.before)
    query = partial(archive.history.page, caller.player, wanted, visited=True)
    page = await history.up_to_date(caller, query)
    games = [await _in_full(caller, archive, game) for game in page.games]
    ratings, name = (
        await archive.ratings.of(caller.player),
        await archive.ratings.listed_as(caller.player),
    )
    reply = messages.TakeoutOk(request.id, tuple(games), page.next, ratings, name)
    if request.before:
        return reply
    return replace(
        reply,
        tournaments=await archive.tournaments.entered(caller.player),
        blocked=await archive.blocks.listed(caller.asker),
        reports=await archive.reports.made_by(caller.person.ids),
        feedback=await archive.feedback.of(caller.player),
        puzzles=await archive.puzzles.everything(caller.asker),
    )


async def erase(caller: Caller, request: messages.Erase) -> None:
    """Once the archive has the request it will be carried out, so a long one is not waited for."""
    caller.require_no_card()
    archive, context = await caller.archive(), caller.node.context
    players.pay_for_change(caller)
    if not await archive.erasures.erase_self(caller.asker, request.player, caller.now()):
        raise Refusal("not_allowed", "`player` must be your own id.", "not_yourself")
    await aliases.publish(context, archive)
    await asyncio.wait([context.spawn(_work_off(caller))], timeout=_ERASE_SECONDS)


async def _work_off(caller: Caller) -> None:
    with suppress(Refusal):
        await caller.node.archiving.eraser.work_off()


async def _in_full(caller: Caller, archive: Archive, game: GameSummary) -> messages.GameData:
    store, ids = caller.node.context.store, (caller.player, *caller.identity.former)
    record, lines = "", []
    with suppress(Unreadable):
        stored = await store.log.read(game.room, EMPTY)
        if not stored and (packed := await archive.games.log(game.room)):
            stored = entries.unpack(packed)
        if stored:
            record = await archive.compute(partial(rendering.record_text, stored))
        lines = decode_lines(await store.chat.recent(game.room))
    change = await archive.ratings.change(caller.player, game.room) if game.rated else None
    return messages.GameData(
        game, record, tuple(line for line in lines if line.player in ids), change
    )
