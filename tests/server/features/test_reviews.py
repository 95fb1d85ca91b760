"""The review and hints, records, and a new try."""

import json
from base64 import b64encode

import pytest
from redis import Redis

from hopstar_client import Client
from hopstar_engine import new_game
from tests.support.turns import open_room, take_turn

COMPILING_SECONDS = 180
RETREAT = "n1-l6", "i1-i2", "l6-n1", "i2-i1"


def record(*moves, game="diamond", name="Ann"):
    lines = (f"{number}. {move}" for number, move in enumerate(moves, 1))
    text = "\n".join(('[Hopstar "1"]', f'[Game "{game}"]', f'[Player1 "{name}"]', *lines))
    return b64encode(text.encode()).decode()


async def wait_for_the_coach(server):
    async with Client(server.url, patience=COMPILING_SECONDS) as client:
        room = await client.create("diamond", ["me", "me"], moves=RETREAT[:1])
        await room.resign()
        await room.review()


@pytest.fixture
async def ann(server, open_wire):
    await wait_for_the_coach(server)
    return await open_wire(server)


def faulted(review, seat=0):
    return {lesson["ply"]: lesson for lesson in review["seats"][seat]["lessons"]}


async def test_a_new_servers_hints_are_not_faulted_by_the_next_one(
    start_server, redis_server, server
):
    """Until it has compiled the master, a server gives a lower level's hints."""
    cold = start_server("--redis", redis_server.url, "--cpu-workers=1")
    async with Client(cold.url, patience=COMPILING_SECONDS) as client:
        room = await client.create("diamond", ["me"])
        for ply in range(6):
            hint = await room.hint()
            if ply == 3:
                await room.move(hint.move)
                await room.propose("takeback")
                await room.wait_for(lambda: room.state.ply == 3)
            await room.move(hint.move)
        await room.resign()
    cold.terminate()
    async with Client(server.url, patience=COMPILING_SECONDS) as client:
        room = await client.watch(room.code)
        assert (await room.review()).seats[0].lessons == ()
        assert (await room.export()).record.count("{hint}") == 6


async def test_a_record_gets_the_review_that_its_room_would(ann):
    room = await open_room(ann, "me", "me", moves=RETREAT)
    await ann.ok("resign", room=room)
    played = await ann.ok("review", room=room)
    imported = await ann.ok("review_record", data=record(*RETREAT), progress=True)
    assert (imported["to_go"], imported["seats"]) == (played["to_go"], played["seats"])
    assert next(iter(faulted(imported))) == 2
    assert {(told["room"], told["total"]) for told in ann.all("reviewing")} <= {("", 4)}

    for mark in "{hint}", "{cpu}":
        marked = record(*RETREAT[:2], f"{RETREAT[2]} {mark}", RETREAT[3])
        assert 2 not in faulted(await ann.ok("review_record", data=marked))


async def test_a_try_is_measured_as_the_lesson_was(ann):
    lesson = faulted(await ann.ok("review_record", data=record(*RETREAT)))[2]
    position = new_game("diamond").play(RETREAT[0]).play(RETREAT[1]).position
    again, better = [
        (await ann.ok("judge", game="diamond", position=position, move=move))["cost"]
        for move in (RETREAT[2], lesson["better"])
    ]
    assert again == lesson["cost"] > 1 > better


async def test_what_cannot_be_judged_is_refused_with_its_cause(server, open_wire):
    ann = await open_wire(server)

    async def cause(request, **fields):
        refusal = await ann.ask(request, **fields)
        return refusal["code"], refusal["reason"]

    assert await cause("review_record", data="aGk=") == ("bad_record", "not_a_record")
    assert await cause("review_record", data=record(game="nim357")) == ("not_allowed", "no_review")
    assert await cause("judge", game="scorpion", move="e2e4") == ("not_allowed", "no_review")
    assert await cause("judge", game="diamond", move="i1-i2") == ("illegal_move", "not_your_piece")
    unreadable = await cause("judge", game="diamond", position="x", move="n1-l6")
    assert unreadable == ("bad_request", "bad_setup")


async def test_only_the_first_review_of_a_game_is_paid_for_and_every_try(start_server, open_wire):
    node = start_server("--limit=coach_seconds_per_hour=0.01", "--cpu-workers=1")
    await wait_for_the_coach(node)
    ann, moves = await open_wire(node), ("m9-l9", "e1-e6")
    first = await ann.ok("review_record", data=record(*moves))
    renamed = await ann.ok("review_record", data=record(*moves, name="Ben"))
    assert renamed["to_go"] == first["to_go"]
    for refusal in (
        await ann.ask("review_record", data=record(moves[0])),
        await ann.ask("judge", game="diamond", move=moves[0]),
    ):
        assert (refusal["code"], refusal["reason"]) == ("rate_limited", "coach")


async def test_a_review_that_was_stored_before_lessons_had_hints_is_read(
    server, redis_server, open_wire
):
    ann = await open_wire(server)
    room = await open_room(ann, "me", "me")
    await take_turn(ann, room)
    await ann.ok("resign", room=room)
    ended = await ann.until("ended", room=room)
    lesson = {"ply": 0, "cost": 7.5, "better": "n1-l6", "path": ["n1", "l6"]}
    seats = [{"longest": None, "lessons": [lesson]}, {"longest": None, "lessons": []}]
    stored = json.dumps({"type": "review", "to_go": [[9, 9]], "seats": seats})
    with Redis.from_url(redis_server.url) as redis:
        redis.set(f"hopstar:{{review:{room}:1:{ended['at']}}}:claim", stored, ex=60)
    assert faulted(await ann.ok("review", room=room)) == {0: lesson | {"hints": []}}
