"""A tournament goes on whatever dies, and makes no table twice."""

import asyncio

import pytest
import redis

from tests.server.archive.conftest import FLAGS
from tests.server.archive.playing import rooms
from tests.server.archive.test_privacy import admin, traces  # noqa: F401
from tests.server.archive.tournament_play import Event, called_to, ids, seated
from tests.support.waiting import eventually


async def has_one_table_each(event, view):
    assert seated(view) == ids(*event.players)
    assert len(view["tables"]) == len(event.players) // 2
    for table in view["tables"]:
        for wire in event.at(table):
            await called_to(wire, table["room"])
            assert await eventually(lambda wire=wire: rooms(wire)) == [table["room"]]


@pytest.mark.parametrize("after", [False, True], ids=["before its rooms", "among its rooms"])
async def test_another_node_finishes_a_round_that_one_died_in_making(
    postgres, start_redis, start_proxy, start_server, open_wire, tmp_path, after
):
    store = start_redis()
    proxy = start_proxy(store)
    flags = *FLAGS, "--data", tmp_path, "--database", postgres.new_database()
    doomed = start_server(*flags, "--redis", f"redis://127.0.0.1:{proxy.port}")
    survivor = start_server(*flags, "--redis", store.url)
    ann = await open_wire(survivor)
    event = await Event.create(ann, [await open_wire(survivor, name="Player") for _ in range(8)])

    # Frozen, the survivor cannot be the one that opens the rooms first.
    survivor.freeze()
    opening = proxy.silence_at(b"Player", "up", after)
    there = await open_wire(doomed, token=ann.token)
    await there.send("tournament_start", id="go", tournament=event.code)
    await eventually(lambda: opening.fired)
    doomed.kill()
    survivor.thaw()

    view = await event.until(status="playing", round=1)
    await event.ok("start", id="go")
    assert (await event.view())["tables"] == view["tables"]
    await has_one_table_each(event, view)
    assert sum(row["points"] for row in (await event.play_round())["standings"]) == 8


async def test_a_round_that_is_started_on_two_nodes_at_once_is_made_once(ann, nodes, open_wire):
    event = await Event.create(ann, [await open_wire(nodes[n % 2]) for n in range(6)])
    twins = [await open_wire(node, token=ann.token) for node in nodes * 2]
    await asyncio.gather(*(event.ok("start", wire) for wire in twins))
    await has_one_table_each(event, await event.view())


async def test_the_next_round_comes_after_the_only_node_was_killed(own_node, open_wire):
    node = own_node()
    players = [await open_wire(node) for _ in range(2)]
    event = await Event.create(players[0], players, rounds=2, auto_rounds=True)
    await event.play((await event.start())["tables"][0])
    node.kill()

    node = own_node()
    players = [await open_wire(node, token=wire.token) for wire in players]
    view = await Event(players[0], event.code, players).until(round=2)
    assert [row["points"] for row in view["standings"]] == [2, 0]


async def test_a_table_that_the_operator_erases_is_drawn(own_node, open_wire, admin):  # noqa: F811
    node = own_node()
    players = [await open_wire(node) for _ in range(2)]
    event = await Event.create(players[0], players, rounds=2)
    (table,) = (await event.start())["tables"]
    await event.sit(table)
    assert (await admin("erase-room", table["room"], "--yes"))[0] == 0
    await event.ok("announce", text="One moment")
    await event.ok("finish_round", round=1)
    assert (await event.view())["tables"][0]["places"] == [1, 1]
    await event.start(2)


async def test_tables_that_are_lost_with_the_store_are_drawn_unasked(
    postgres, start_redis, start_server, open_wire, tmp_path
):
    store = start_redis()
    flags = *FLAGS, "--data", tmp_path, "--database", postgres.new_database(), "--redis", store.url
    node = start_server(*flags)
    players = [await open_wire(node) for _ in range(2)]
    event = await Event.create(players[0], players, rounds=2)
    await event.start()
    node.kill()
    with redis.Redis.from_url(store.url) as client:
        client.flushall()

    node = start_server(*flags)
    players = [await open_wire(node, token=wire.token) for wire in players]
    event = Event(players[0], event.code, players)
    assert (await event.results())["tables"][0]["places"] == [1, 1]
    await event.start(2)
    await event.play_round()


async def test_an_erased_organiser_leaves_no_word_behind(own_node, open_wire, places):
    node = own_node()
    ann, ben = await open_wire(node, name="ひみつ先生"), await open_wire(node)
    event = await Event.create(ann, [ann, ben], title="ひみつ杯")
    await event.start()
    await event.ok("announce", text="ひみつです")
    assert traces(places, "ひみつ")
    await ann.ok("erase", player=ann.player)

    last = await Event(ben, event.code, [ben]).until(status="ended")
    assert ann.player not in str(last)
    await eventually(lambda: not traces(places, "ひみつ"))
