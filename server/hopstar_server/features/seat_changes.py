"""Committing a change of seats, which may start a game and so must know who is there."""

import asyncio

from hopstar_server.node.rooms.live_room import LiveRoom
from hopstar_server.node.rooms.log import Decision
from hopstar_server.room import events
from hopstar_server.room.environment import Environment
from hopstar_server.room.state import Room

# Longer than a node takes to report somebody who has just arrived.
_SECOND_LOOK_SECONDS = 0.15


async def commit(live: LiveRoom, decide: Decision, key: bytes) -> None:
    """Read the other nodes' presence first, and look twice before calling anybody late."""
    somebody_is_late = False

    def unless_late(room: Room, env: Environment) -> list[events.Event]:
        nonlocal somebody_is_late
        decided = decide(room, env)
        somebody_is_late = any(
            seat.late for one in decided if isinstance(one, events.Seated) for seat in one.seats
        )
        return [] if somebody_is_late else decided

    known = live.log.room
    if known is None or known.status == "waiting" or known.held:
        await live.read_presence()
    await live.log.commit(unless_late, key)
    if somebody_is_late:
        await asyncio.sleep(_SECOND_LOOK_SECONDS)
        await live.read_presence()
        await live.log.commit(decide, key)
