"""Ratings, leaderboards, and the rated games that a player is in."""

from hopstar_protocol.errors import Refusal
from hopstar_server.features.caller import Caller
from hopstar_server.node.archiving.pairing import NoArchive
from hopstar_server.room import rated
from hopstar_server.room.state import Room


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
