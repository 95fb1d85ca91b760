"""A Redis that is down, or a connection to it that fails."""

import time

import pytest

from hopstar_server.node.rooms import entries
from hopstar_server.room.events import Moved
from hopstar_server.store.contract import EMPTY
from tests.server.archive.clubbing import add_cards, new_club
from tests.support.duel import insist, moves_seen, snapshot
from tests.support.topologies import call, listeners, log_key, stored_log
from tests.support.waiting import eventually

CLOCK = {"total_ms": 600_000}


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
async def test_an_outage_refuses_requests_keeps_sockets_and_costs_no_clock_any_time(
    site, start_duel, fail, recover
):
    began = time.monotonic()
    duel = await start_duel(site.a, site.b, clock=CLOCK)
    request = duel.next_move()
    getattr(site.redis, fail)()
    failed = time.monotonic()

    assert (await duel.mover.ask("move", **request))["code"] == "unavailable"
    await eventually(lambda: not (site.a.ready() or site.b.ready()))
    for wire in duel.wires:
        assert (await wire.ask("legal", room=duel.room))["code"] == "unavailable"
        assert len(moves_seen(wire)) <= 2
        await wire.ok("ping")
    await eventually(lambda: time.monotonic() > failed + 1)

    down = time.monotonic() - failed
    getattr(site.redis, recover)()
    await duel.send(request)
    await duel.play()
    await duel.seen_by()
    up_ms = (time.monotonic() - began - down) * 1000
    clocks = (await snapshot(duel.mover, duel.room))["clocks"]
    assert 2 * CLOCK["total_ms"] - sum(clocks["left_ms"]) <= up_ms
    await eventually(lambda: site.a.ready() and site.b.ready())


async def test_a_node_started_before_its_redis_says_so_waits_and_owes_clocks_the_wait(
    site, start_duel, open_wire
):
    began = time.monotonic()
    duel = await start_duel(site.a, site.a, moves=0, clock=CLOCK)
    for process in (site.a, site.redis):
        process.kill()
    earlier = len(site.a.output())
    site.a.start(wait=False)
    await eventually(lambda: "waiting for Redis" in site.a.output()[earlier:])
    waiting = time.monotonic()
    ann = await open_wire(site.a, token=duel.mover.token)
    assert (await ann.ask("watch", room=duel.room))["code"] == "unavailable"
    assert not site.a.ready()
    await eventually(lambda: time.monotonic() > waiting + 1)

    waited = time.monotonic() - waiting
    site.redis.start()
    await insist(ann, "move", **duel.next_move())
    left = (await snapshot(ann, duel.room))["clocks"]["left_ms"][0]
    assert CLOCK["total_ms"] - left <= (time.monotonic() - began - waited) * 1000


@pytest.mark.parametrize("lose", ["cut", "silence"])
async def test_a_commit_whose_reply_is_lost_has_one_effect_and_gets_ok(site, start_duel, lose):
    duel = await start_duel(site.b, site.a)

    def stored_moves():
        log = entries.decode(EMPTY, stored_log(site.redis, duel.room))
        return [entry.event.move for entry in log if isinstance(entry.event, Moved)]

    request = duel.next_move()
    trap = site.link.silence_at(request["move"].encode(), "up", after=True)
    await duel.mover.send("move", **request)
    await eventually(lambda: stored_moves() != duel.moves)
    if lose == "cut":
        site.link.cut()

    assert (await duel.mover.reply(request["id"]))["type"] == "ok"
    duel.moves.append(request["move"])
    await duel.seen_by()
    assert trap.fired
    assert stored_moves() == duel.moves


@pytest.mark.parametrize("drop", ["silence_at", "swallow"])
async def test_the_last_event_arrives_though_its_hint_is_lost(site, start_duel, drop):
    duel = await start_duel(site.a, site.b)
    # After an earlier fault a node is ready before it listens again, and then no hint is sent.
    await eventually(lambda: listeners(site.redis, duel.room) == 2)
    request = duel.next_move()
    trap = getattr(site.link, drop)(
        lambda data: b"smessage" in data and request["move"].encode() in data, "down"
    )
    await duel.send(request)
    await duel.seen_by()
    await eventually(lambda: trap.fired)


async def test_the_last_event_arrives_though_redis_restarted_before_its_hint(site, start_duel):
    duel = await start_duel(site.a, site.b)
    site.link.refusing = True
    site.link.cut()
    await duel.play()
    site.redis.kill()
    site.redis.start()
    assert len(moves_seen(duel.wires[1])) <= 2
    site.link.refusing = False
    await duel.seen_by()


async def test_a_shorter_log_that_no_node_can_repair_is_shown_as_it_is_and_played_on(
    site, start_server, start_duel, come_back
):
    first = start_server("--redis", site.redis.url)
    duel = await start_duel(first, first, moves=4)
    first.kill()
    # To this node the moves are too old to be worth keeping.
    later = start_server("--redis", site.redis.url, "--limit", "repair_seconds=0.01")
    for seat in (0, 1):
        await come_back(duel, seat, later)
    await duel.seen_by()
    call(site.redis, "RPOP", log_key(duel.room), 2)
    call(site.redis, "CLIENT", "KILL", "TYPE", "pubsub")
    del duel.moves[2:]
    await duel.seen_by()
    await duel.send(duel.next_move(choice=1))
    await duel.seen_by()


async def test_a_log_that_comes_back_as_long_but_different_is_noticed(
    site, start_duel, open_wire, come_back
):
    duel = await start_duel(site.a, site.b, moves=3)
    await duel.seen_by()
    last = duel.wires[1].all("moved")[-1]
    site.b.freeze()
    site.a.kill()
    call(site.redis, "RPOP", log_key(duel.room))
    duel.moves.pop()
    await come_back(duel, 0, site.a.start())
    await duel.send(duel.next_move(choice=1))
    site.b.thaw()

    await duel.seen_by()
    returning = await open_wire(site.b)
    await returning.ok("watch", room=duel.room, after=last["seq"], mark=last["mark"])
    (seen,) = returning.all("snapshot")
    assert (seen["seq"], seen["moves"]) == (last["seq"], duel.moves)
    await duel.play()
    await duel.seen_by()


async def test_whoever_connects_in_an_outage_and_only_waits_becomes_who_they_are(site, open_wire):
    teacher = await open_wire(site.a, name="Teacher")
    club = await new_club(teacher)
    [card] = await add_cards(teacher, club, "Hana")
    child = await open_wire(site.a, link=card["code"])
    site.link.refusing = True
    site.link.cut()
    await eventually(lambda: not site.b.ready())
    teacher_again = await open_wire(site.b, token=teacher.token)
    child_again = await open_wire(site.b, token=child.token)
    assert child_again.player != child.player

    site.link.refusing = False
    told = await teacher_again.until("access")
    assert [one["club"] for one in told["access"]["clubs"]] == [club]
    assert await child_again.closed() == 1008
    assert (await open_wire(site.b, token=child.token)).player == child.player
