"""What a client may ask for at `hello`, in place of asking again and again."""

import re

import pytest

from tests.support.topologies import call
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually
from tests.support.wire import Wire


async def asked(wire, room):
    reply = await wire.ok("legal", room=room)
    return {name: value for name, value in reply.items() if name not in ("type", "id")}


@pytest.mark.parametrize("game", ["diamond", "nim357", "scorpion", "dragonchess"])
async def test_the_legal_moves_come_with_the_turn_to_whoever_asked(server, open_wire, game):
    ann, ben, cy = [await open_wire(server) for _ in range(3)]
    for wire in ann, cy:
        await wire.hello(token=wire.token, legal=True)
    room = (await ann.ok("create", game=game, seats=["me", "open"]))["room"]
    await ben.ok("join", room=room)
    await cy.ok("watch", room=room)
    assert (await ann.until("started"))["legal"] == await asked(ann, room)
    assert "legal" not in await take_turn(ann, room)
    await take_turn(ben, room)
    assert (await ann.until("moved", ply=1))["legal"] == await asked(ann, room)
    await ann.ok("watch", room=room)
    assert ann.all("snapshot")[-1]["legal"] == await asked(ann, room)
    await cy.until("moved", ply=1)
    assert not any("legal" in message for message in ben.received + cy.received)


async def test_a_takeback_brings_the_legal_moves_of_the_earlier_position(server, open_wire):
    ann = await open_wire(server)
    await ann.hello(token=ann.token, legal=True)
    room = await open_room(ann, "me", "me")
    first = await asked(ann, room)
    await take_turn(ann, room)
    await ann.ok("propose", room=room, kind="takeback")
    await ann.until("undone")
    assert ann.all("snapshot")[-1]["legal"] == first


async def test_only_a_client_that_asked_gets_beats(server, open_wire):
    silent, beaten = await open_wire(server), await open_wire(server, "json")
    await beaten.hello(token=beaten.token, beats=True)
    assert await beaten.until("beat") == {"type": "beat"}
    await silent.ok("ping")
    assert not silent.all("beat")


async def test_quiet_rooms_share_one_read_and_write_nothing(start_redis, start_server, open_wire):
    redis = start_redis()
    ann = await open_wire(start_server("--redis", redis.url))
    for _ in range(20):
        await ann.until("presence", room=await open_room(ann))

    def calls(command):
        counted = re.search(rb"_%b:calls=(\d+)" % command, call(redis, "INFO", "commandstats"))
        return int(counted[1]) if counted else 0

    async def is_quiet_for_a_sweep():
        call(redis, "CONFIG", "RESETSTAT")
        await eventually(lambda: calls(b"hgetall") >= 20)
        return calls(b"hset") == 0 and calls(b"lrange") == 0

    await eventually(is_quiet_for_a_sweep)


async def test_presence_says_while_a_room_is_on_two_nodes(server, start_server, redis_server):
    other = start_server("--redis", redis_server.url)
    async with await Wire.open(server.ws_url) as ann, await Wire.open(other.ws_url) as ben:
        for wire in ann, ben:
            await wire.hello()
        room = await open_room(ann)
        assert "spread" not in await ann.until("presence")
        await ben.ok("join", room=room)
        for wire in ann, ben:
            await wire.until("presence", spread=True)
        await ben.close()
        await eventually(lambda: "spread" not in ann.all("presence")[-1])
