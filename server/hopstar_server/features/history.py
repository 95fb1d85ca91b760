"""A player's games and opponents."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from hopstar_protocol import history
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import Challenged, Page
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.store.contract import Unavailable


async def games(caller: Caller, request: history.Games) -> history.GamesOk:
    queries, player = (await caller.archive()).history, caller.player
    if request.current:
        page = await up_to_date(caller, lambda: queries.current(player, caller.now()))
    else:
        page = await up_to_date(caller, lambda: queries.page(player, request))
    return history.GamesOk(request.id, tuple(page.games), page.next)


async def up_to_date(caller: Caller, query: Callable[[], Awaitable[Page]]) -> Page:
    """The archive does not follow each move of a live game, so it catches up when it is asked."""
    page, follower = await query(), caller.node.archiving.follower
    with suppress(Unavailable):
        if behind := await follower.behind(page.tips):
            await follower.follow(behind)
            return await query()
    return page


async def opponents(caller: Caller, request: history.Opponents) -> history.OpponentsOk:
    archive = await caller.archive()
    return history.OpponentsOk(request.id, tuple(await archive.history.opponents(caller.player)))


async def put_away(caller: Caller, request: history.PutAway) -> None:
    """A room that is not among the player's is left alone, so this tells nothing of a code."""
    await _put_away(caller, read_code(request.room))


def note_seen(caller: Caller, live: LiveRoom) -> None:
    """A game that ended while its player was away is news only until they have looked at it."""
    room = live.log.room
    if room and room.ended and not set(room.ended.absent).isdisjoint(room.seats_of(caller.player)):
        caller.node.context.spawn(_put_away_if_possible(caller, live.code))


async def to_challenge(
    caller: Caller, players: Sequence[str], club: str | None
) -> dict[str, Challenged]:
    """These players, who must be past opponents or members of the club."""
    if not players:
        return {}
    find = (await caller.archive()).history.to_challenge
    return {other: await find(caller.player, other, club) for other in players}


async def _put_away(caller: Caller, code: str) -> None:
    archive = await caller.archive()
    with suppress(Unavailable):
        await caller.node.archiving.follower.follow([code])
    await archive.history.put_away(caller.player, code)


async def _put_away_if_possible(caller: Caller, code: str) -> None:
    with suppress(Refusal):
        await _put_away(caller, code)
