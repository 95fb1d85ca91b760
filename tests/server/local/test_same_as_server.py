"""The same requests get the same messages from a browser's node as from a server."""

import json
from random import Random

import pytest

from hopstar_engine.games import GAMES
from hopstar_server.identity import new_token
from tests.server.local.tab import Shelf, Tab
from tests.support.wire import Wire

TIMES = {"now", "at", "ended_at", "since", "left_ms", "mark", "version", "id", "record"}
"""These follow from the clock, or are the transport's own."""


async def sitting(wire, token, game):
    """All that is heard by a family that plays, errs, takes back, resigns and plays again."""
    await wire.hello(token=token, name="あん")
    chance, seats = Random(1), ["me", "me"]
    clock = {"total_ms": 600_000, "increment_ms": 5000}
    room = (await wire.ok("create", game=game, seats=seats, clock=clock))["room"]
    await wire.ask("hint", room=room)
    for ply in range(4):
        move = chance.choice((await wire.ok("legal", room=room))["moves"])
        await wire.ask("move", room=room, move="nowhere", ply=ply)
        await wire.ask("move", room=room, move=move, ply=ply + 1)
        for _ in range(2):
            await wire.ask("move", room=room, move=move, ply=ply, id=f"move {ply}")
    await wire.ask("propose", room=room, kind="takeback")
    await wire.ask("configure", room=room, hints=True)
    await wire.ask("rematch", room=room)
    await wire.ok("unwatch", room=room)
    await wire.ok("watch", room=room, after=2)
    await wire.ask("resign", room=room, seat=0)
    await wire.ok("export", room=room)
    await wire.ask("preview", game=game, moves=["nowhere"])
    await wire.ask("preview", game=game)
    await wire.ask("create", game=game, seats=["me", "cpu:nobody"])
    await wire.ask("create", game="go", seats=["me", "cpu:easy"])
    await wire.ask("watch", room="BCDFGHJKMN")
    await wire.ask("move", room=room)
    following = (await wire.ok("rematch", room=room))["room"]
    await wire.until("presence", room=following)

    # Presence is sent a moment later, and so has no fixed place among the rest.
    heard = [one for one in wire.received if one["type"] != "presence"]
    text = json.dumps([*heard, wire.all("presence")[-1]])
    text = text.replace(room, "first").replace(following, "second")
    return json.loads(text, object_hook=lambda one: {key: key in TIMES or one[key] for key in one})


@pytest.mark.parametrize("game", GAMES)
async def test_a_table_cannot_tell_its_own_device_from_a_server(server, game):
    token = new_token()
    async with await Wire.open(server.ws_url, "json") as remote, Tab(Shelf()) as local:
        expected, heard = await sitting(remote, token, game), await sitting(local, token, game)
    assert {"snapshot", "moved", "ended", "rematched", "error"} <= {one["type"] for one in heard}
    assert heard == expected
