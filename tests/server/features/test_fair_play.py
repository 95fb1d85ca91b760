"""Somebody in a rated game gets no help with it, by any of the ways to ask the engine."""

from base64 import b64encode

import pytest

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_server.room import aid
from tests.support import table
from tests.support.waiting import eventually

TEN = {"game": "diamond", "options": {"preset": "ten"}}
REFUSED = {"code": "not_allowed", "reason": "rated_game"}


def game(seed, plies):
    state, moves = new_game("diamond", TEN["options"]), []
    for _ in range(plies):
        moves.append(choose_move(state, "normal", seed=seed))
        state = state.play(moves[-1])
    return moves, state


MOVES, RATED = game(1, 16)
OTHER_MOVES, OTHER = game(2, 34)


async def play(wires, room, moves):
    for ply, move in enumerate(moves):
        await wires[ply % len(wires)].ok("move", room=room, ply=ply, move=move)


async def rated_game(ann, ben, **fields):
    room = (await ann.ok("create", **TEN, seats=["me", "open"], rated=True, **fields))["room"]
    await ben.ok("join", room=room)
    await play((ann, ben), room, MOVES)

    async def is_known():
        listed = (await ann.ok("games", status="playing"))["games"]
        return room in [game["room"] for game in listed]

    await eventually(is_known)
    return room


async def side_table(wire, moves):
    room = (await wire.ok("create", **TEN, seats=["me", "me"], hints=True))["room"]
    await play([wire], room, moves)
    return room


async def is_refused(wire, request, **fields):
    return (await wire.ask(request, **fields)).items() >= REFUSED.items()


async def may_play_on(wire, **fields):
    reply = await wire.ask("create", **TEN, seats=["me", "cpu:easy"], **fields)
    assert reply["type"] == "ok" or reply["reason"] == "rated_game"
    return reply["type"] == "ok"


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_no_way_of_asking_helps_with_the_rated_position(server, open_wire, pace):
    ann, ben = await open_wire(server), await open_wire(server)
    room = await rated_game(ann, ben, pace=pace)
    record = b64encode((await ann.ok("export", room=room))["record"].encode()).decode()
    code = (await ann.ok("link"))["code"]
    for wire in await open_wire(server, token=ann.token), await open_wire(server, link=code):
        assert await is_refused(wire, "analyse", **TEN, position=RATED.position)
        assert await is_refused(
            wire, "judge", **TEN, position=RATED.position, move=RATED.legal_moves()[0]
        )
        assert await is_refused(wire, "review_record", data=record)
        ahead = RATED.play(RATED.legal_moves()[0])
        assert await is_refused(wire, "analyse", **TEN, position=ahead.position)
        assert not await may_play_on(wire, position=RATED.position)
        assert not await may_play_on(wire, moves=MOVES)

    copy = await side_table(ann, MOVES)
    assert await is_refused(ann, "hint", room=copy)
    assert await is_refused(ann, "assign", room=copy, seat=0, to="cpu:master")
    await ann.ok("resign", room=copy)
    assert await is_refused(ann, "review", room=copy)

    assert await may_play_on(await open_wire(server), position=RATED.position)
    await ben.ok("resign", room=room)
    assert await may_play_on(ann, position=RATED.position)


@pytest.mark.parametrize(("pace", "is_free"), [("live", False), ("slow", True)])
async def test_only_a_slow_game_leaves_other_positions_free(server, open_wire, pace, is_free):
    ann = await open_wire(server)
    await rated_game(ann, await open_wire(server), pace=pace)
    assert await may_play_on(ann, position=OTHER.position) == is_free
    hint = await ann.ask("hint", room=await side_table(ann, OTHER_MOVES))
    assert (hint["type"] == "ok") == is_free

    assert await may_play_on(ann)
    other_game = (await ann.ok("create", game="nim357", seats=["me", "cpu:easy"]))["room"]
    await ann.ok("hint", room=other_game)


async def test_a_table_that_was_opened_is_found_again_by_a_repeat(server, open_wire):
    ann = await open_wire(server)
    fields = TEN | {"id": "again", "seats": ["me", "me"], "position": OTHER.position}
    room = (await ann.ok("create", **fields))["room"]
    await rated_game(ann, await open_wire(server))
    again = await open_wire(server, token=ann.token)
    assert (await again.ok("create", **fields))["room"] == room


def test_a_game_is_compared_all_along_unless_the_rated_one_is_in_its_opening():
    start = new_game("diamond", TEN["options"])
    middle, opening = aid.Stake(0, start, RATED), aid.Stake(0, start, game(1, 2)[1])
    longer = game(1, 40)[0]
    assert aid.serves([middle], start, longer)
    assert not aid.serves([opening], start, longer)
    assert aid.serves([opening], start, longer[:3])


def test_a_live_game_that_was_left_counts_as_a_slow_one():
    left = table.Table.playing(table.ann, "cpu:easy", rated=True)
    assert aid.is_in_session(left.room, left.now + aid.SESSION_MS - 1)
    assert not aid.is_in_session(left.room, left.now + aid.SESSION_MS)


async def test_a_game_that_ended_before_the_rated_one_can_be_reviewed(server, open_wire):
    ann = await open_wire(server)
    earlier = await side_table(ann, [])
    await ann.ok("resign", room=earlier)
    await rated_game(ann, await open_wire(server))
    await ann.ok("review", room=earlier)
