"""Nodes that are killed, frozen or restarted."""

import asyncio

from hopstar_client import Client
from tests.support.duel import moves_seen, snapshot
from tests.support.topologies import call
from tests.support.waiting import eventually


async def test_every_move_that_anyone_saw_survives_sigkill_and_clients_go_on_elsewhere(
    site, open_wire
):
    async with Client(site.a.url, site.b.url) as client:
        room = await client.create("diamond", ["me", "me"])
        await (spectator := await open_wire(site.a)).ok("watch", room=room.code)
        played = []

        async def play():
            while len(played) < 12:
                await room.move(move := (await room.legal()).moves[0])
                played.append(move)

        playing = asyncio.create_task(play())
        await spectator.until("moved", ply=4)
        site.a.kill()
        await playing
    await spectator.closed()
    seen = moves_seen(spectator)
    assert (await snapshot(await open_wire(site.b), room.code))["moves"] == played
    assert played[: len(seen)] == seen


async def test_a_frozen_node_s_stale_write_fails_and_its_clients_catch_up(
    site, start_duel, come_back, open_wire
):
    duel = await start_duel(site.a, site.b)
    stranded, stale = duel.mover, duel.next_move(choice=1)
    await (spectator := await open_wire(site.a)).ok("watch", room=duel.room)
    site.a.freeze()
    await stranded.send("move", **stale)
    await come_back(duel, 0, site.b)
    await duel.play(2)
    # With its hints gone, the node wakes up believing that the stale move is next.
    call(site.redis, "CLIENT", "KILL", "TYPE", "pubsub")
    await duel.play(2)
    site.a.thaw()

    assert (await stranded.reply(stale["id"]))["code"] == "stale"
    await duel.seen_by(stranded, spectator, *duel.wires)
    assert (await snapshot(spectator, duel.room))["moves"] == duel.moves


async def test_games_go_on_as_all_nodes_restart_in_turn_one_in_a_cpu_s_turn(site, open_wire):
    async def move_on(node, ply):
        wire = await open_wire(node, token=ann.token)
        await wire.ok("watch", room=room)

        async def my_turn():
            legal = await wire.ok("legal", room=room)
            return legal["ply"] == ply and legal["moves"]

        await wire.ok("move", room=room, ply=ply, move=(await eventually(my_turn))[0])
        return wire

    ann = await open_wire(site.a)
    seats = ["me", "cpu:easy"]
    room = (await ann.ok("create", game="diamond", seats=seats, cpu_pace_ms=500))["room"]
    await move_on(site.a, 0)
    site.a.kill()
    site.a.start(wait=False)
    await move_on(site.b, 2)
    assert site.b.terminate() == 0
    site.a.wait_until(site.a.ready)
    site.b.start(wait=False)
    last = await move_on(site.a, 4)
    await last.until("moved", ply=5, seat=1)
    assert len((await snapshot(last, room))["moves"]) == 6


async def test_a_flag_that_falls_with_nobody_there_and_its_node_gone_fell_on_time(site, open_wire):
    ann, ben = await open_wire(site.a), await open_wire(site.b)
    clock = {"total_ms": 1000}
    room = (await ann.ok("create", game="diamond", seats=["me", "open"], clock=clock))["room"]
    await ben.ok("join", room=room)
    site.a.kill()
    site.a.start(wait=False)
    await ben.ok("unwatch", room=room)
    since = (await ben.until("snapshot"))["clocks"]["since"]

    async def well_past():
        return (await ben.ok("ping"))["now"] > since + 1500

    await eventually(well_past)
    seen = await snapshot(ben, room)
    assert (seen["reason"], seen["places"]) == ("timeout", [2, 1])
    assert seen["ended_at"] == since + 1000 + 300


async def test_when_every_node_dies_rooms_listings_and_presence_expire_by_themselves(
    start_redis, start_server, start_duel, open_wire
):
    redis = start_redis()
    keep = [word for kind in ("waiting", "playing", "ended") for word in (f"--keep-{kind}", "9s")]
    node = start_server("--redis", redis.url, *keep)
    duel = await start_duel(node, node, public=True)
    await duel.mover.ok("say", room=duel.room, phrase="hello")
    await (await open_wire(node)).ok("create", game="diamond", seats=["me", "open"], public=True)

    def kinds():
        return {key.rpartition(b":")[2] for key in call(redis, "KEYS", "*")}

    await eventually(lambda: kinds() >= {b"log", b"chat", b"presence", b"listings"})
    node.kill()
    # The marks wait for a node to follow them, and the claim names the archive.
    slow = {b"presence", b"leases"}
    await eventually(lambda: kinds() <= {b"marks", b"taken", b"claim", *slow}, timeout=40)
    for key in call(redis, "KEYS", "*"):
        assert not key.endswith(tuple(slow)) or 0 < call(redis, "TTL", key) <= 600
