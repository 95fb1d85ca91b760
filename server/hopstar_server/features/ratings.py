"""Ratings, leaderboards, and the rated games that a player is in."""

import asyncio
from contextlib import suppress

from hopstar_engine.bots import ranks
from hopstar_protocol import ratings as messages
from hopstar_protocol.codes import fold_code, read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.features.caller import Caller
from hopstar_server.features.players import pay_for_change
from hopstar_server.node.archiving.pairing import NoArchive
from hopstar_server.rating import ladder
from hopstar_server.room import rated
from hopstar_server.room.state import Room

_LOOK_UP_SECONDS = 1


async def own(caller: Caller, request: messages.Ratings) -> messages.RatingsOk:
    queries, player = (await caller.archive()).ratings, caller.player
    return messages.RatingsOk(request.id, await queries.of(player), await queries.listed_as(player))


async def history(caller: Caller, request: messages.RatingHistory) -> messages.RatingHistoryOk:
    ladder.require_game(request.game)
    archive = await caller.archive()
    changes, following = await archive.ratings.history(caller.player, request.game, request.before)
    return messages.RatingHistoryOk(request.id, changes, following, ranks(request.game))


async def result(caller: Caller, request: messages.RatingResult) -> messages.RatingResultOk:
    """It is asked as a game ends, so it does not wait for the follower to come round."""
    queries, code = (await caller.archive()).ratings, read_code(request.room)
    change = await queries.change(caller.player, code)
    if change is None:
        await caller.node.archiving.follower.follow([code])
        change = await queries.change(caller.player, code)
    return messages.RatingResultOk(request.id, change)


async def leaderboard(caller: Caller, request: messages.Leaderboard) -> messages.LeaderboardOk:
    ladder.require_game(request.game)
    queries = (await caller.archive()).ratings
    if request.club is not None:
        members = await queries.of_club(caller.asker, fold_code(request.club), request.game)
        return messages.LeaderboardOk(request.id, tuple(members))
    # It shows strangers, so it is closed to whomever the lobby is.
    caller.require("lobby")
    # The operator may have added a word since a name was listed.
    shown = [
        one
        for one in await queries.of_the_listed(request.game, caller.now())
        if one.player not in caller.rights.blocked and _may_be_shown(caller, one.name)
    ]
    return messages.LeaderboardOk(request.id, tuple(shown[: messages.LEADERS]))


async def list_me(caller: Caller, request: messages.ListMe) -> None:
    archive, name = await caller.archive(), (caller.person.name or "").strip()
    if request.listed:
        caller.require_no_card()
        caller.require("lobby")
        if not name:
            raise Refusal("not_allowed", "Give a name in `hello` to be listed.", "no_name")
        if not _may_be_shown(caller, name):
            raise Refusal("not_allowed", "That name cannot be shown to strangers.", "screened_name")
        pay_for_change(caller)
    await archive.ratings.list_as(caller.asker, name if request.listed else None)


async def nearest_rank(caller: Caller, game: str) -> str:
    """For a quick match, which must not wait for the archive. Without it, all are newcomers."""
    mu = ladder.newcomer(game).mu
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_LOOK_UP_SECONDS):
            mine = await (await caller.archive()).ratings.of(caller.player)
            mu = next((one.mu for one in mine if one.game == game), mu)
    return ladder.nearest_rank(game, mu)


async def games_at_stake(caller: Caller) -> dict[str, Room]:
    """The rated games in which the caller has yet to finish, by code, as they stand now.

    For most callers that is one indexed query. It is refused while the archive is down.
    """
    try:
        codes = await (await caller.archive()).history.rated_in_play(caller.player)
    except NoArchive:
        return {}
    found = {}
    for code in codes:
        with caller.node.hold(code) as live:
            try:
                room = await live.current()
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    raise
                continue
        if any(rated.is_at_stake(room, player) for player in caller.person.ids):
            found[code] = room
    return found


def _may_be_shown(caller: Caller, name: str) -> bool:
    return not caller.node.context.policy.screen.fault(name, name=True)
