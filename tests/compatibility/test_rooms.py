"""Rooms that each release stored open whole, on a real server and in each store."""

import functools
from dataclasses import replace

import pytest

from hopstar_engine.games import GAMES
from hopstar_engine.record import read_record
from tests.compatibility.samples import SAMPLES, STORES, as_far_as, look, rooms_of

ROOMS = [
    pytest.param(sample, store, room, id=f"{sample.name}-{store}-{name}")
    for sample in SAMPLES
    for store in STORES
    for name, room in rooms_of(sample, store).items()
]


@pytest.mark.parametrize(("sample", "store", "room"), ROOMS)
async def test_a_stored_room_is_as_it_was_left_and_goes_on(serving, open_wire, sample, store, room):
    # One test for each room, since every step after the first changes it.
    connect = functools.partial(open_wire, serving(sample, store))
    code, spectator = room["snapshot"]["room"], await connect(token=room.get("viewer"))
    await is_as_it_was_left(room, code, spectator)
    await knows_its_old_requests(room, code, spectator, connect)
    seated = await seats_its_players(room, code, connect)
    if "removed" in room:
        removed = await connect(token=room["removed"])
        assert (await removed.ask("join", room=code))["code"] == "not_allowed"
    if handover := room.get("handover"):
        heir = seated[handover["seat"]] = await connect()
        assert (await heir.ok("join", room=code, key=handover["key"]))["seat"] == handover["seat"]
    if room["snapshot"]["status"] != "ended":
        await goes_on(room["snapshot"], code, spectator, seated, connect)


async def is_as_it_was_left(room, code, spectator):
    found = await look(spectator, code, len(room["chat"]))
    for part in ("snapshot", "events", "chat"):
        assert as_far_as(room[part], found[part]) == room[part]
    # A later version may spell the same record differently.
    export = dict(room["export"])
    record = read_record(export.pop("record"))
    # The first release gave the room's colours even for a game that has sides of its own.
    if sides := GAMES[record.game].sides:
        record, export["colors"] = replace(record, colors=sides), list(sides)
    assert read_record(found["export"]["record"]) == record
    assert as_far_as(export, found["export"]) == export


async def knows_its_old_requests(room, code, spectator, connect):
    before = len(spectator.received)
    people = {}
    for token, request, reply in room["requests"]:
        if token not in people:
            people[token] = await connect(token=token)
            await people[token].ok("watch", room=code)
        assert as_far_as(reply, await people[token].ask(**request)) == reply, request
    await spectator.ok("export", room=code)
    news = spectator.received[before:]
    # A paused clock starts again when its player comes back.
    assert {message["type"] for message in news if "seq" in message} <= {"timed"}
    said = {line["key"] for message in news for line in message.get("lines", ())}
    assert said <= {line["key"] for line in room["chat"]}


async def seats_its_players(room, code, connect):
    seated = {}
    for number, seat in enumerate(room["snapshot"]["seats"]):
        if "player" in seat:
            seated[number] = wire = await connect(token=room["tokens"][seat["player"]])
            assert wire.player == seat["player"]
            # A club's table takes only its members, and these samples have no archive of those.
            if not room["snapshot"]["settings"].get("club"):
                assert (await wire.ok("join", room=code))["seat"] == number
    return seated


async def goes_on(snapshot, code, spectator, seated, connect):
    for number, seat in enumerate(snapshot["seats"]):
        if seat["kind"] == "open" and number not in seated:
            seated[number] = await connect()
            await seated[number].ok("join", room=code)
    player, ply = seated[snapshot["last"]["turn"]], snapshot["ply"]
    move = (await player.ok("legal", room=code))["moves"][0]
    await player.ok("move", room=code, ply=ply, move=move)
    await spectator.until("moved", ply=ply, move=move)
