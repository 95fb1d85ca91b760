import asyncio
import shutil

import pytest

from hopstar_client import Refusal
from hopstar_protocol.events import Event, Moved, Noted, Snapshot
from tests.support.waiting import eventually

TWO_MOVES = ("n1-l6", "e5-e6")


async def events_of(room, messages):
    await room.unwatch()
    return [message async for message in messages if isinstance(message, Event)]


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
@pytest.mark.parametrize(
    ("direction", "after"),
    [("up", False), ("up", True), ("down", False), ("down", True)],
    ids=["before it is sent", "on its way", "after the commit", "before the reply"],
)
async def test_a_move_whose_socket_is_cut_is_played_once(
    connect, proxy, encoding, direction, after
):
    room = await (await connect(proxy, encoding=encoding)).create("diamond", ["me", "me"])
    messages = room.messages()
    trap = proxy.cut_at(b"n1-l6", direction, after)
    await room.move("n1-l6")
    assert trap.fired
    assert room.state.moves == ("n1-l6",)
    assert len((await room.export()).frames) == 2
    assert [type(event) for event in await events_of(room, messages)] == [Snapshot, Moved]


async def test_a_create_whose_reply_is_lost_makes_one_room(connect, proxy):
    client = await connect(proxy)
    codes = []
    proxy.cut_at(lambda data: b"snapshot" in data and not codes.append(data), "down")
    room = await client.create("diamond", ["me", "open"])
    assert room.code.encode() in codes[0]


async def test_a_silent_socket_is_replaced_and_what_it_missed_is_resumed(connect, proxy):
    played = await (await connect()).create("diamond", ["me", "me"])
    await played.say("Before")
    room = await (await connect(proxy, heartbeat=0.2)).watch(played.code)
    await room.wait_for(lambda: room.chat)
    messages = room.messages()
    proxy.silence()
    for move in TWO_MOVES:
        await played.move(move)
    await played.say("After")
    await room.wait_for(lambda: room.state == played.state and len(room.chat) > 1)
    assert [line.text for line in room.chat] == ["Before", "After"]
    assert [type(event) for event in await events_of(room, messages)] == [Snapshot, Moved, Moved]


async def test_a_quiet_server_that_answers_pings_is_kept(connect, proxy):
    await connect(proxy, heartbeat=0.4)
    pings = []
    proxy.swallow(pings.append, "up")
    await eventually(lambda: len(pings) >= 3)
    assert proxy.accepted == 1


async def test_a_cut_between_a_takeback_and_its_snapshot_leaves_the_view_right(connect, proxy):
    room = await (await connect(proxy)).create("diamond", ["me", "me"])
    opening = room.state.position
    await room.move("n1-l6")
    trap = proxy.cut_at(b"undone", "down", after=True)
    await room.propose("takeback")
    assert trap.fired
    assert (room.state.moves, room.state.position) == ((), opening)


async def test_a_gap_in_the_events_is_mended_with_a_snapshot(connect, proxy):
    played = await (await connect()).create("diamond", ["me", "me"])
    room = await (await connect(proxy)).watch(played.code)
    trap = proxy.swallow(b"moved", "down")
    for move in TWO_MOVES:
        await played.move(move)
    await room.wait_for(lambda: room.state == played.state)
    assert trap.fired


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_unknown_types_are_ignored_but_advance_seq(connect, proxy, encoding):
    proxy.rewrite(b"configured", b"celebrated")
    proxy.rewrite(b"presence", b"pleasant")
    room = await (await connect(proxy, encoding=encoding)).create("diamond", ["me", "me"])
    messages = room.messages()
    await room.configure(chat="phrases")
    await room.move("n1-l6")
    assert [type(event) for event in await events_of(room, messages)] == [Snapshot, Noted, Moved]


async def test_a_request_gives_up_when_patience_ends_and_the_client_does_not(connect, proxy):
    client = await connect(proxy, patience=1)
    room = await client.create("diamond", ["me", "me"])
    proxy.refusing = True
    proxy.cut()
    with pytest.raises(Refusal) as refused:
        await room.move("n1-l6")
    assert (refused.value.code, client.connected) == ("unavailable", False)
    proxy.refusing = False
    await client.wait_for(lambda: client.connected)
    assert (await room.legal()).ply == 0


async def test_the_lobby_is_followed_across_a_reconnection(connect, proxy):
    client = await connect(proxy)
    await client.lobby()
    proxy.cut()
    room = await (await connect()).create("diamond", ["me", "open"], public=True)
    await client.wait_for(lambda: room.code in [each.room for each in client.listings.rooms])
    await client.lobby(None)
    assert client.listings is None


async def test_play_moves_to_the_next_node_past_a_killed_and_a_frozen_one(
    connect, server, redis_server, start_server
):
    flags = "--redis", redis_server.url, "--no-rate-limits"
    doomed, frozen = start_server(*flags, wait=False), start_server(*flags)
    doomed.wait_until(doomed.ready)
    client = await connect(doomed, frozen, server, heartbeat=0.5)
    room = await client.create("diamond", ["me", "me"])
    await room.move(TWO_MOVES[0])
    frozen.freeze()
    doomed.kill()
    await room.move(TWO_MOVES[1])
    assert (client.server, room.state.moves) == (server.url, TWO_MOVES)


async def test_a_request_outlasts_an_outage_of_the_store(
    connect, start_redis, start_server, start_proxy
):
    redis = start_redis()
    proxy = start_proxy(start_server("--redis", redis.url))
    room = await (await connect(proxy)).create("diamond", ["me", "me"])
    redis.kill()
    refused = proxy.cut_at(b"unavailable", "down", after=True)
    moving = asyncio.create_task(room.move("n1-l6"))
    await eventually(lambda: refused.fired)
    redis.start()
    await moving
    assert room.state.moves == ("n1-l6",)


async def test_a_log_that_comes_back_shorter_replaces_the_view_and_a_lost_room_closes(
    connect, start_server, tmp_path
):
    data, backup = tmp_path / "data", tmp_path / "backup"
    node = start_server("--data", data)
    client = await connect(node)
    room = await client.create("diamond", ["me", "me"])
    node.freeze()
    shutil.copytree(data, backup)
    node.thaw()
    for move in TWO_MOVES:
        await room.move(move)
    lost = await client.create("diamond", ["me", "open"])
    node.kill()
    shutil.rmtree(data)
    backup.rename(data)
    node.start()
    await room.wait_for(lambda: room.state.ply == 0)
    await room.move("m5-l5")
    assert room.state.moves == ("m5-l5",)
    with pytest.raises(Refusal) as refused:
        await lost.wait_for(lambda: lost.my_turn)
    assert refused.value.code == "unknown_room"
