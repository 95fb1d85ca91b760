"""What a node finds in the store after a restart, or after a while."""

import asyncio
import time

import pytest

from tests.support.duel import snapshot


@pytest.fixture(params=["sqlite", "redis"])
def start_node(request, start_server, start_redis):
    store = ("--redis", start_redis().url) if request.param == "redis" else ()
    return lambda *flags: start_server(*store, "--no-rate-limits", *flags)


async def test_after_a_takeback_and_sigkill_the_replayed_room_equals_the_live_one(
    start_node, start_duel, come_back
):
    node = start_node()
    duel = await start_duel(node, node, moves=4, clock={"total_ms": 600_000, "increment_ms": 2000})
    ann, ben = duel.wires
    await ann.ok("propose", room=duel.room, kind="takeback")
    offer = (await ben.until("offered"))["offer"]
    await ben.ok("answer", room=duel.room, offer=offer["id"], accept=True)
    del duel.moves[2:]
    await duel.send(duel.next_move(choice=1))
    await ben.ok("propose", room=duel.room, kind="draw")
    live = await snapshot(ann, duel.room)
    node.kill()

    assert await come_back(duel, 1, node.start()) == live
    assert live["moves"] == duel.moves
    await duel.play()


async def test_each_kind_of_room_expires_after_its_own_time_and_its_watchers_are_told(
    start_node, open_wire
):
    node = start_node("--keep-waiting", "1s", "--keep-ended", "2s", "--keep-playing", "1h")
    ann = await open_wire(node)

    async def create(*seats):
        return (await ann.ok("create", game="diamond", seats=seats))["room"]

    async def expires(room, seconds):
        await ann.until("closed", room=room, code="unknown_room")
        assert time.time() - began >= seconds

    playing, ended = await create("me", "me"), await create("me", "me")
    began = time.time()
    await ann.ok("resign", room=ended)
    waiting = await create("me", "open")
    await asyncio.gather(expires(waiting, 1), expires(ended, 2))
    assert (await snapshot(ann, playing))["status"] == "playing"
    assert (await ann.ask("legal", room=waiting))["code"] == "unknown_room"
    assert (await snapshot(ann, ended))["status"] == "ended", "The archive still has it."
