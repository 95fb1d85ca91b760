"""Two things at once, through two nodes."""

import asyncio
import os
import signal
import time

import pytest

from tests.support.children import cpu_worker
from tests.support.duel import snapshot
from tests.support.waiting import eventually


async def test_of_two_moves_for_one_ply_one_wins_and_the_other_is_stale(
    site, start_duel, open_wire
):
    duel = await start_duel(site.a, site.b, moves=0)
    twins = [await open_wire(site.b, token=duel.wires[0].token)]
    twins.append(await open_wire(site.a, token=duel.wires[1].token))
    for twin in twins:
        await twin.ok("watch", room=duel.room)
    for ply in range(10):
        rivals = {duel.mover: duel.next_move(0), twins[ply % 2]: duel.next_move(1)}
        replies = await asyncio.gather(*(wire.ask("move", **rivals[wire]) for wire in rivals))
        outcomes = [reply.get("code", "ok") for reply in replies]
        assert sorted(outcomes) == ["ok", "stale"]
        duel.moves.append(list(rivals.values())[outcomes.index("ok")]["move"])
    await duel.seen_by(*duel.wires, *twins)


async def test_of_two_players_for_the_last_seat_one_wins_and_the_other_is_refused(site, open_wire):
    host, *rivals = [await open_wire(node) for node in (site.a, site.a, site.b)]
    for _ in range(10):
        room = (await host.ok("create", game="diamond", seats=["me", "open"]))["room"]
        replies = await asyncio.gather(*(wire.ask("join", room=room) for wire in rivals))
        outcomes = [reply.get("code", "ok") for reply in replies]
        assert sorted(outcomes) == ["ok", "room_full"]
        seat = (await snapshot(host, room))["seats"][1]
        assert seat["player"] == rivals[outcomes.index("ok")].player


async def test_a_player_who_returns_while_the_cpu_thinks_makes_the_one_move(
    site, start_duel, come_back
):
    duel = await start_duel(site.a, site.a, moves=1, cover_after_ms=1000, cpu_pace_ms=0)
    ann, worker = duel.wires[0], cpu_worker(site.a)
    os.kill(worker, signal.SIGSTOP)
    await duel.mover.close()
    await ann.until("presence", covered=[1])
    await come_back(duel, 1, site.a)
    os.kill(worker, signal.SIGCONT)

    # The node has one worker, so once it has moved in another room its old thought has come back.
    other = await ann.ok("create", game="diamond", seats=["cpu:easy", "me"], cpu_pace_ms=0)
    await ann.until("moved", room=other["room"])
    await duel.play()
    seen = await snapshot(ann, duel.room)
    assert (seen["moves"], seen.get("covered", [])) == (duel.moves, [])


@pytest.mark.parametrize("deadline", [{"cover_after_ms": 1000}, {"clock": {"per_move_ms": 1000}}])
async def test_a_player_who_moves_just_at_the_deadline_makes_one_move_or_the_cpu_does(
    site, open_wire, start_duel, come_back, deadline
):
    async def race(delay):
        duel = await start_duel(site.a, site.b, moves=0, cpu_pace_ms=0, **deadline)
        request, ben = duel.next_move(), duel.wires[1]
        await duel.mover.close()
        await asyncio.sleep(delay)
        await come_back(duel, 0, site.b)
        reply = await duel.mover.ask("move", **request)
        moved = await ben.until("moved", ply=0)
        if reply["type"] == "ok":
            assert (moved["move"], moved.get("covered", False)) == (request["move"], False)
        else:
            assert (reply["code"], moved["covered"]) == ("stale", True)
        seen = await snapshot(ben, duel.room)
        told = [(event["ply"], event["move"]) for event in ben.all("moved")]
        assert told[: seen["ply"]] == list(enumerate(seen["moves"]))

    first = 0.95 if "cover_after_ms" in deadline else 1.15
    await asyncio.gather(*(race(first + step * 0.03) for step in range(8)))


async def test_nodes_whose_clocks_are_minutes_wrong_change_no_result(site, start_duel):
    assert "clock shifted by 300 s" in site.a.output()
    assert "clock shifted by -300 s" in site.b.output()
    began = time.time() * 1000
    duel = await start_duel(site.a, site.b, moves=4, clock={"total_ms": 120_000})
    times = [(await wire.ok("ping"))["now"] for wire in duel.wires]
    for wire in duel.wires:
        seen = await snapshot(wire, duel.room)
        times.append(seen["clocks"]["since"])
        assert seen["status"] == "playing"
        assert 240_000 - sum(seen["clocks"]["left_ms"]) <= time.time() * 1000 - began
    assert all(began - 5000 < now < time.time() * 1000 + 5000 for now in times)


async def test_a_client_s_word_on_the_time_changes_no_clock(site, start_duel):
    duel = await start_duel(site.a, site.b, moves=0, clock={"total_ms": 120_000})
    past = int(time.time() * 1000) - 600_000
    await duel.send(duel.next_move() | {"now": past, "at": past, "clocks": {"left_ms": [9, 9]}})
    clocks = (await eventually(lambda: duel.mover.all("moved")))[0]["clocks"]
    assert clocks["left_ms"][1] == 120_000
    assert clocks["since"] > past + 300_000
