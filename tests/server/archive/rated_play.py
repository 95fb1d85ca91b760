"""Short rated games."""

from tests.server.archive.playing import begin
from tests.support.turns import open_room, take_turn


async def rated_win(winner, loser, **fields):
    """The room, and what it did to the winner's rating."""
    room = await begin(winner, loser, rated=True, **fields)
    for wire in winner, loser:
        await take_turn(wire, room)
    await loser.ok("resign", room=room)
    return room, (await winner.ok("rating_result", room=room))["change"]


async def under_way_with_a_cpu(wire, level="easy", **fields):
    room = await open_room(wire, "me", f"cpu:{level}", rated=True, cpu_pace_ms=0, **fields)
    await take_turn(wire, room)
    await wire.until("moved", room=room, ply=1)
    return room


async def rating_of(wire):
    return next(iter((await wire.ok("ratings"))["ratings"]), None)


async def leaders(wire, **fields):
    board = await wire.ok("leaderboard", game="diamond", **fields)
    return {one["player"]: one["name"] for one in board["leaders"]}
