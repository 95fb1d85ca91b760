"""SIGTERM, and those who would hold it up."""

import socket
import time

from tests.support.duel import snapshot
from tests.support.ports import HOST
from tests.support.waiting import eventually
from tests.support.wire import Wire

RESTARTING = 1012


def refuses_connections(node):
    with socket.socket() as trial:
        return trial.connect_ex((HOST, node.port)) != 0


async def stop_reading(node, room):
    """A spectator behind a narrow path, so that the system buffers little for it."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    narrow.connect((HOST, node.port))
    wire = await Wire.open(node.ws_url, sock=narrow)
    await wire.hello()
    await wire.ok("watch", room=room)
    wire.socket.transport.pause_reading()
    return wire


async def test_a_drain_finishes_the_commit_in_hand_and_stops_the_clock_until_its_player_is_back(
    site, start_duel, come_back, open_wire
):
    duel = await start_duel(site.b, site.b, clock={"total_ms": 600_000})
    await (spectator := await open_wire(site.a)).ok("watch", room=duel.room)
    request = duel.next_move()
    held = site.link.silence_at(request["move"].encode(), "up")
    await duel.mover.send("move", **request)
    await eventually(lambda: held.fired)
    site.b.terminate(wait=False)
    await eventually(lambda: refuses_connections(site.b))
    site.link.resume()

    assert (await duel.mover.reply(request["id"]))["type"] == "ok"
    duel.moves.append(request["move"])
    assert [await wire.closed() for wire in duel.wires] == [RESTARTING] * 2
    paused = (await spectator.until("timed"))["clocks"]
    assert paused.get("since") is None
    assert site.b.wait() == 0

    returned = time.time() * 1000
    await come_back(duel, 1, site.a)
    resumed = (await spectator.until("timed"))["clocks"]
    assert resumed["left_ms"] == paused["left_ms"]
    assert resumed["since"] > returned - 100
    await duel.play()
    await duel.seen_by(spectator)


async def test_a_spectator_who_stops_reading_is_cut_off_and_holds_up_no_game_or_shutdown(
    site, start_duel
):
    duel = await start_duel(site.a, site.a)
    ann = duel.wires[0]
    async with await stop_reading(site.a, duel.room) as flooded:
        await ann.until("presence", watching=1)

        async def cut_off():
            for _ in range(20):
                await ann.ok("say", room=duel.room, text="あ" * 200)
            return not ann.all("presence")[-1].get("watching")

        await eventually(cut_off, timeout=60)
        await duel.play(2)
        flooded.socket.transport.resume_reading()
        assert await flooded.closed() == 1006
    assert (await snapshot(ann, duel.room))["moves"] == duel.moves

    async with await stop_reading(site.a, duel.room):
        site.a.terminate(wait=False)
        assert await ann.closed() == RESTARTING
        assert site.a.wait() == 0


async def test_a_drain_finishes_while_redis_is_frozen(site, start_duel):
    duel = await start_duel(site.a, site.a, clock={"total_ms": 600_000})
    site.redis.freeze()
    await duel.mover.send("move", **duel.next_move())
    await duel.wires[1].ok("ping")
    site.a.terminate(wait=False)
    assert [await wire.closed() for wire in duel.wires] == [RESTARTING] * 2
    assert site.a.wait() == 0
    assert len(duel.mover.all("moved")) == 2
