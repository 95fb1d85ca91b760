"""Keeping the engine's help away from somebody who is playing a rated game.

Everything that shows the engine's opinion of a position that the caller chose asks here first.
"""

from collections.abc import Sequence
from functools import partial

from hopstar_engine import State
from hopstar_protocol.errors import Refusal
from hopstar_server.archive.rows import ArchiveDown
from hopstar_server.features import ratings
from hopstar_server.features.caller import Caller
from hopstar_server.room import aid
from hopstar_server.room.state import Room


async def require_unaided(
    caller: Caller, first: State, moves: Sequence[str] = (), ended_at: int | None = None
) -> None:
    """Refuse help with a position, or with a game from there, that could serve a rated one.

    A game that had `ended_at` a time before the rated one was opened cannot have been made for it.
    """
    rooms = [
        room
        for room in await _rated_games(caller)
        if room.opened.game == first.game and (ended_at is None or ended_at >= room.opened_at)
    ]
    if not rooms:
        return
    if not any(aid.is_in_session(room, caller.now()) for room in rooms):
        stakes = [stake for room in rooms for stake in aid.stakes(room, caller.person.ids)]
        if not await caller.compute(partial(aid.serves, stakes, first, moves), len(moves)):
            return
    message = "That could help in your rated game. Finish that game first."
    raise Refusal("not_allowed", message, "rated_game")


async def require_unaided_at(caller: Caller, room: Room) -> None:
    """The same for a room's whole game."""
    moves = [played.move for played in room.moves.forwards()]
    # An uploaded game's date is only the device's word.
    ended_at = room.ended.at if room.ended and not room.settings.offline else None
    await require_unaided(caller, room.start(), moves, ended_at)


async def _rated_games(caller: Caller) -> list[Room]:
    """With the archive down nobody's are known, and games and their hints must go on."""
    try:
        return list((await ratings.games_at_stake(caller)).values())
    except ArchiveDown:
        return []
