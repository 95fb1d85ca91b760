import asyncio

import pytest

from hopstar_client import Client
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from tests.support.children import cpu_worker, frozen
from tests.support.turns import open_room, take_turn


async def test_master_plays_and_a_hint_is_a_legal_move_with_its_path(server):
    async with Client(server.url, patience=100) as client:
        room = await client.create("diamond", ["cpu:master", "me"], cpu_pace_ms=0)
        await room.wait_for(lambda: room.my_turn)
        hint = await room.hint()
        await room.move(hint.move)
        assert (hint.ply, hint.path) == (1, room.state.last.path)


async def test_a_review_finds_a_move_that_went_backwards_and_the_table_shares_it(server):
    async with Client(server.url, patience=100) as ann, Client(server.url, patience=100) as ben:
        room = await ann.create("diamond", ["me", "me"], {"preset": "ten"})
        state = new_game("diamond", {"preset": "ten"})
        for ply in range(12):
            move = choose_move(state, "strong", seed=1)
            if ply == 8:
                move = max(state.legal_moves(), key=lambda m: state.play(m).facts()["distances"][0])
            await room.move(move)
            state = state.play(move)
        await room.resign()
        first, second = await asyncio.gather(room.review(), (await ben.watch(room.code)).review())
    assert (first.to_go, first.seats) == (second.to_go, second.seats)
    assert [len(after) for after in first.to_go] == [2] * 12
    assert 8 in [lesson.ply for lesson in first.seats[0].lessons]


async def test_a_connection_is_answered_while_its_hint_is_worked_out(start_server, open_wire):
    ann = await open_wire(start_server("--limit", "coach_seconds_per_hour=0.5"))
    room = (await ann.ok("create", game="scorpion", seats=["me", "cpu:easy"]))["room"]
    hint = await ann.send("hint", room=room)
    pong = await ann.ok("ping")
    assert ann.received.index(pong) < ann.received.index(await ann.reply(hint))

    refused = await ann.ask("hint", room=room)
    assert (refused["code"], refused["reason"]) == ("rate_limited", "coach")
    await ann.ok("move", room=room, ply=0, move="e2e4")
    await ann.until("moved", seat=1)


@pytest.fixture
def start_node(start_server, redis_server):
    """A node with one CPU worker. Nobody can pay for a second review of theirs."""
    flags = "--redis", redis_server.url, "--cpu-workers=1", "--limit=coach_seconds_per_hour=0.01"
    return lambda: start_server(*flags)


async def ended_game(wire):
    room = await open_room(wire, "me", "me")
    for _ in range(3):
        await take_turn(wire, room)
    await wire.ok("resign", room=room)
    return room


async def review_of(server, room):
    async with Client(server.url, patience=100) as client:
        return await (await client.watch(room)).review()


async def test_reviews_go_in_turn_tell_their_place_and_are_shared_between_nodes(
    start_node, open_wire
):
    busy, other = start_node(), start_node()
    ann, ben, cho = await open_wire(busy), await open_wire(busy), await open_wire(other)
    rooms = [await ended_game(wire) for wire in (ann, ben)]
    # The other node never has a worker, so whatever it answers was computed elsewhere.
    with frozen([cpu_worker(other)]):
        with frozen([cpu_worker(busy)]):
            await ann.send("review", room=rooms[0], progress=True)
            await ann.until("reviewing", room=rooms[0], ahead=0, done=0, total=3)
            second = await ben.send("review", room=rooms[1], progress=True)
            await ben.until("reviewing", ahead=1)
            await ben.ok("legal", room=rooms[1])
            await cho.send("review", room=rooms[1], progress=True)
            await cho.until("reviewing", room=rooms[1], ahead=1)
            await ann.close()
        review = await review_of(other, rooms[1])
        assert (await ben.reply(second))["to_go"] == [list(after) for after in review.to_go]

        # Ann had left, has no quota, and comes back to a node that has never seen her game.
        busy.terminate()
        back = await open_wire(other, token=ann.token)
        assert len((await back.ok("review", room=rooms[0]))["to_go"]) == 3


async def test_a_review_outlives_the_node_that_began_it(start_node, server, open_wire):
    dying = start_node()
    ann = await open_wire(dying)
    room = await ended_game(ann)
    with frozen([cpu_worker(dying)]):
        await ann.send("review", room=room)
        await ann.ok("legal", room=room)
        await ann.ok("legal", room=room)
        assert not ann.all("reviewing")
        dying.kill()
    assert len((await review_of(server, room)).to_go) == 3
