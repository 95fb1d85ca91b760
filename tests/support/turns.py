"""Opening a room and playing in it over a `Wire`, where the moves themselves don't matter."""

from typing import Any

from tests.support.wire import Message, Wire


async def open_room(wire: Wire, *seats: str, **fields: Any) -> str:
    reply = await wire.ok("create", game="diamond", seats=seats or ("me", "open"), **fields)
    return str(reply["room"])


async def take_turn(wire: Wire, room: str, **fields: Any) -> Message:
    """Play the first legal move, and return its `moved` event."""
    legal = await wire.ok("legal", room=room)
    await wire.ok("move", room=room, ply=legal["ply"], move=legal["moves"][0], **fields)
    return await wire.until("moved", room=room, ply=legal["ply"])
