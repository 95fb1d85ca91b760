"""A node that is short of memory turns new work away, and its games go on."""

import contextlib
import math

import pytest
from websockets.exceptions import InvalidStatus

from hopstar_client.client import Client
from hopstar_server.cli.container import memory_for_rooms
from hopstar_server.node.capacity import CONNECTION_BYTES, ROOM_BYTES
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually
from tests.support.wire import Wire

CREATE = {"game": "diamond", "seats": ["me", "open"]}


@pytest.fixture
def small(start_server, tmp_path):
    memory_bytes = 6 * ROOM_BYTES + 4 * CONNECTION_BYTES
    return start_server("--data", tmp_path, f"--limit=memory_bytes={memory_bytes}")


async def fill(wire):
    """The ids of the requests that opened rooms, each with its room; and the first refusal."""
    rooms = {}
    while (reply := await wire.ask("create", **CREATE))["type"] == "ok":
        rooms[reply["id"]] = reply["room"]
    return rooms, reply


async def test_a_full_node_refuses_new_work_and_takes_it_again_later(small, open_wire):
    ann, ben, cy = [await open_wire(small) for _ in range(3)]
    game = await open_room(ann)
    await ben.ok("join", room=game)
    rooms, refusal = await fill(cy)
    assert len(rooms) == 4
    assert (refusal["code"], refusal["reason"]) == ("rate_limited", "server_full")
    assert refusal["retry_after_ms"] > 0
    assert (await cy.ask("match", game="diamond", players=2))["reason"] == "server_full"
    assert (await cy.ask("watch", room=game))["reason"] == "server_full"
    with pytest.raises(InvalidStatus, match="503"):
        await Wire.open(small.ws_url)
    page = await Wire.open(f"{small.ws_url}?refusal=close")
    assert (await page.closed(), page.socket.close_reason) == (1013, "server_full")
    assert "memory_bytes" in small.output()

    for id_, room in rooms.items():
        assert (await cy.ok("create", id=id_, **CREATE))["room"] == room
    for player in ann, ben:
        await take_turn(player, game)

    await cy.close()

    async def is_taken():
        return (await ann.ask("create", **CREATE))["type"] == "ok"

    await eventually(is_taken)


async def test_a_guest_gets_in_until_the_reserve_too_is_gone(small, open_wire):
    room, *_ = (await fill(await open_wire(small)))[0].values()
    async with contextlib.AsyncExitStack() as stack:

        async def follow_link():
            return await stack.enter_async_context(await Wire.open(f"{small.ws_url}?room={room}"))

        guest = await follow_link()
        await guest.hello()
        await guest.ok("watch", room=room)
        await guest.ok("join", room=room)
        for _ in range(2):
            await follow_link()
        with pytest.raises(InvalidStatus, match="503"):
            await follow_link()


async def test_the_python_client_gets_back_to_its_game(small, open_wire, start_proxy):
    proxy = start_proxy(small)
    async with Client(f"127.0.0.1:{proxy.port}") as ann:
        room = await ann.create("diamond", ["me", "me"])
        await fill(await open_wire(small))
        proxy.cut()
        await room.move((await room.legal()).moves[0])
        assert room.state.ply == 1


@pytest.mark.parametrize(("text", "expected"), [("600\n", 100), ("max\n", math.inf)])
def test_the_default_is_each_workers_part_of_a_third_of_the_container(tmp_path, text, expected):
    assert memory_for_rooms(2, tmp_path / "memory.max") == math.inf
    (tmp_path / "memory.max").write_text(text)
    assert memory_for_rooms(2, tmp_path / "memory.max") == expected
