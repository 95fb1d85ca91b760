import asyncio

import pytest

from hopstar_engine.games import GAMES
from hopstar_protocol.codes import is_local
from hopstar_server.identity import new_token
from hopstar_server.node.rooms import entries
from hopstar_server.store.contract import EMPTY
from tests.server.local.tab import Shelf, Tab

TOKEN = new_token()


@pytest.fixture
def shelf():
    return Shelf()


@pytest.fixture
async def tab(shelf):
    async with Tab(shelf) as opened:
        await opened.hello(token=TOKEN)
        yield opened


async def create(tab, *seats, game="diamond", **fields):
    return (await tab.ok("create", game=game, seats=seats, cpu_pace_ms=0, **fields))["room"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_cpu_answers_the_move_of_a_hint(tab, game):
    room = await create(tab, "me", "cpu:easy", game=game)
    await tab.ok("move", room=room, move=(await tab.ok("hint", room=room))["move"], ply=0)
    assert (await tab.until("moved", ply=1))["seat"] == 1


async def test_a_room_and_its_rematch_have_local_codes(tab):
    room = await create(tab, "me", "cpu:easy")
    await tab.ok("resign", room=room)
    following = (await tab.ok("rematch", room=room))["room"]
    assert is_local(room)
    assert is_local(following)
    assert (await tab.until("rematched"))["next"] == following != room


async def test_a_flag_falls(tab):
    await create(tab, "me", "me", clock={"total_ms": 1000})
    assert (await tab.until("ended"))["places"] == [2, 1]


@pytest.mark.parametrize(
    "fields",
    [
        {"seats": ["me", "cpu:master"]},
        {"seats": ["me", "cpu:1dan"]},
        {"seats": ["me", "open"]},
        {"rated": True},
        {"public": True},
    ],
)
async def test_a_table_that_needs_a_server_is_refused(tab, shelf, fields):
    reply = await tab.ask("create", **{"game": "diamond", "seats": ["me", "cpu:easy"]} | fields)
    assert reply["reason"] == "needs_network"
    assert not shelf.logs


async def test_a_local_table_cannot_come_to_need_a_server(tab):
    room = await create(tab, "me", "cpu:easy")
    replies = [
        await tab.ask("assign", room=room, seat=1, to="cpu:master"),
        await tab.ask("assign", room=room, seat=1, to="open"),
        await tab.ask("configure", room=room, public=True),
        await tab.ask("handover", room=room),
        await tab.ask("review", room=room),
    ]
    assert {reply["reason"] for reply in replies} == {"needs_network"}
    await tab.ok("assign", room=room, seat=1, to="cpu:strong")


async def test_a_move_that_cannot_be_saved_is_not_shown(tab, shelf):
    room = await create(tab, "me", "me")
    shelf.is_full = True
    assert (await tab.ask("move", room=room, move="n1-l6", ply=0))["reason"] == "storage_full"
    assert not tab.all("moved")
    shelf.is_full = False
    await tab.ok("move", room=room, move="n1-l6", ply=0)
    assert len(tab.all("moved")) == 1


async def test_of_two_tabs_moves_one_is_played_and_both_see_it(tab, shelf):
    room = await create(tab, "me", "me")
    async with Tab(shelf) as other:
        await other.hello(token=TOKEN)
        await other.ok("watch", room=room)
        moves = (await tab.ok("legal", room=room))["moves"]
        replies = await asyncio.gather(
            tab.ask("move", room=room, move=moves[0], ply=0),
            other.ask("move", room=room, move=moves[1], ply=0),
        )
        assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "stale"]
        assert await tab.until("moved") == await other.until("moved")
    assert len(list(entries.decode(EMPTY, shelf.logs[room]))) == 3


async def test_a_device_that_is_linked_later_keeps_its_seat(tab, shelf):
    room = await create(tab, "me", "cpu:easy")
    async with Tab(shelf) as linked:
        await linked.hello(token=TOKEN, alias=f"someone {tab.player}")
        await linked.ok("watch", room=room)
        assert (await linked.until("snapshot"))["seats"][0]["player"] == "someone"
        await linked.ok("move", room=room, move="n1-l6", ply=0)


async def test_a_damaged_log_is_refused_and_left_alone(tab, shelf):
    room = await create(tab, "me", "me")
    shelf.logs[room][0] += b"!"
    async with Tab(shelf) as later:
        await later.hello(token=TOKEN)
        assert (await later.ask("watch", room=room))["code"] == "unreadable_room"
    assert len(shelf.logs[room]) == 2
