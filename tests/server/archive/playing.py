"""Short games, and waiting for the archive to list them."""

from tests.support.turns import open_room
from tests.support.waiting import eventually


async def begin(first, second, **fields):
    room = await open_room(first, **fields)
    await second.ok("join", room=room)
    await first.until("started", room=room)
    return room


async def win(winner, loser, **fields):
    room = await begin(winner, loser, **fields)
    await loser.ok("resign", room=room)
    await row(winner, room, status="ended")
    return room


async def rooms(wire, **filters):
    return [game["room"] for game in (await wire.ok("games", **filters))["games"]]


async def row(wire, room, **expected):
    """The room's row in the player's list, once it has these fields."""

    async def found():
        games = (await wire.ask("games")).get("games", ())
        mine = [game for game in games if game["room"] == room]
        assert len(mine) <= 1
        return next((game for game in mine if expected.items() <= game.items()), None)

    return await eventually(found)


async def go_away(wire, other, room):
    """Close the connection, and wait until the table knows."""

    def connected():
        told = [news["connected"] for news in other.all("presence") if news["room"] == room]
        return len(told[-1]) if told else 0

    await eventually(lambda: connected() == 2)
    await wire.close()
    await eventually(lambda: connected() == 1)


def refusal(reply):
    return reply["code"], reply.get("reason")
