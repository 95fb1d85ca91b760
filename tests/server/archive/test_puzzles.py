"""Puzzles over the wire: the day's, practice, a player's own mistakes and the solo race."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bench.puzzles import proof
from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.puzzles import daily
from hopstar_engine.puzzles.collection import by_id, entries
from hopstar_engine.puzzles.races import best_known
from tests.server.archive.playing import refusal, row
from tests.server.archive.test_privacy import traces
from tests.support.waiting import eventually

TODAY = datetime.now(UTC).date()
COMPILING_SECONDS = 180
TEN = {"preset": "ten"}


async def solve_day(wire, days_ago, **fields):
    day = TODAY - timedelta(days_ago)
    result = {"puzzle": daily(day).id, "moves": daily(day).solution, "date": str(day)}
    return await wire.ok("puzzle_done", **result | fields)


async def progress(wire):
    return (await wire.ok("puzzle_progress"))["progress"]


async def race(wire, line, **fields):
    room = (await wire.ok("create", game="diamond", options=TEN, seats=["me"], **fields))["room"]
    for ply, move in enumerate(line, len(fields.get("moves", ()))):
        await wire.ok("move", room=room, ply=ply, move=move)
    await row(wire, room, status="ended")
    return room


async def play_badly(ann, ben):
    """Ann's fifth move goes as far back as it can. Gives the room, and the state before it."""
    seats = ["me", "open"]
    room = (await ann.ok("create", game="diamond", options=TEN, seats=seats))["room"]
    await ben.ok("join", room=room)
    states = [new_game("diamond", TEN)]
    for ply in range(10):
        state = states[-1]
        move = choose_move(state, "strong", seed=1)
        if ply == 8:
            move = max(state.legal_moves(), key=lambda m: state.play(m).facts()["distances"][0])
        await (ann, ben)[ply % 2].ok("move", room=room, ply=ply, move=move)
        states.append(state.play(move))
    await ann.ok("resign", room=room)
    await row(ann, room, status="ended")
    return room, states[8]


async def test_everybody_gets_the_same_puzzle_for_a_date_and_nobody_gets_it_early(ann, ben):
    tasks = [(await wire.ok("puzzle", date=str(TODAY)))["task"] for wire in (ann, ben)]
    assert tasks[0] == tasks[1]
    assert (tasks[0]["puzzle"], tasks[0]["position"]) == (daily(TODAY).id, daily(TODAY).position)
    early = await ann.ask("puzzle", date=str(TODAY + timedelta(2)))
    assert refusal(early) == ("not_allowed", "not_yet")
    assert (await ann.ok("puzzle", date=str(date.min)))["task"]["puzzle"] == daily(date.min).id


async def test_any_line_that_meets_par_is_accepted(ann):
    entry = next(e for e in entries().values() if len(e.ways.split()) > e.puzzle().par == 2)
    puzzle = by_id(entry.id)
    lines = list(proof.finishes(proof.start_of(puzzle), 2))
    assert len(lines) > 1
    for line in lines:
        assert len((await ann.ok("puzzle_try", puzzle=puzzle.id, moves=line[:1]))["rest"]) == 1
        assert (await ann.ok("puzzle_try", puzzle=puzzle.id, moves=line))["rest"] == []
    wrong = set(proof.start_of(puzzle).legal_moves()) - {line[0] for line in lines}
    assert (await ann.ok("puzzle_try", puzzle=puzzle.id, moves=[min(wrong)]))["rest"] is None


@pytest.mark.parametrize("database", ["sqlite"])
async def test_bad_requests_name_their_cause(ann):
    today = daily(TODAY).id
    for kind, fields, code, named in [
        ("puzzle", {}, "bad_request", "one of"),
        ("puzzle", {"date": "2027-02-30"}, "bad_request", "`date`"),
        ("puzzle", {"puzzle": today, "kind": "best"}, "bad_request", "`kind`"),
        ("puzzle", {"puzzle": "BCDFGHJKMN-3"}, "bad_request", "`puzzle`"),
        ("puzzle_try", {"puzzle": today, "moves": ["z9-z8"]}, "illegal_move", "z9"),
        ("puzzle_try", {"puzzle": today, "moves": ["a"] * 17}, "bad_request", "`moves`"),
        ("puzzle_done", {"puzzle": today, "date": "2020-01-01"}, "bad_request", "`date`"),
        ("races", {"options": {"preset": "none"}}, "bad_request", "preset"),
    ]:
        reply = await ann.ask(kind, **fields)
        assert (reply["code"], named in reply["message"]) == (code, True), reply


async def test_only_the_first_result_moves_the_rating_and_a_repeat_has_the_same_answer(ann):
    first = (await ann.ok("practice"))["task"]
    assert first["lesson"] == "step"
    result = {"puzzle": first["puzzle"], "moves": by_id(first["puzzle"]).solution}
    won, again = [await ann.ok("puzzle_done", **result) for _ in range(2)]
    assert won["progress"]["rating"] == 500 + won["change"] > 500
    assert (again["progress"], again["change"]) == (won["progress"], won["change"])

    second = (await ann.ok("practice"))["task"]["puzzle"]
    lost = await ann.ok("puzzle_done", puzzle=second)
    late = await ann.ok("puzzle_done", puzzle=second, moves=by_id(second).solution)
    assert lost["change"] < 0 == late["change"]
    assert late["progress"] == lost["progress"]


async def test_a_day_counts_once_it_is_solved_even_with_help(ann):
    await solve_day(ann, 1)
    assert (await solve_day(ann, 0, moves=[]))["progress"]["streak"] == 1
    assert (await solve_day(ann, 0, hints=2))["progress"]["streak"] == 2
    assert (await solve_day(ann, 40))["progress"]["days"] == [
        {"date": str(TODAY), "misses": 0, "hints": 2},
        {"date": str(TODAY - timedelta(1)), "misses": 0, "hints": 0},
    ]


async def test_linking_two_devices_joins_their_streaks(ann, nodes, open_wire):
    phone = await open_wire(nodes[1])
    for wire, days in (ann, (4, 3, 1)), (phone, (2, 1, 0)):
        for days_ago in days:
            await solve_day(wire, days_ago)
    phone = await open_wire(nodes[1], token=phone.token, link=(await ann.ok("link"))["code"])
    joined = await progress(phone)
    assert (joined["streak"], joined["solved"]) == (5, 5)
    assert joined == await progress(ann)


async def test_my_mistakes_come_back_until_put_right_and_go_when_i_am_erased(
    own_node, places, open_wire
):
    node = own_node()
    ann, ben = await open_wire(node), await open_wire(node)
    assert refusal(await ann.ask("practice", kind="mistake")) == ("not_allowed", "no_mistakes")
    room, before = await play_badly(ann, ben)
    await solve_day(ann, 0)
    await ann.ok("practice")

    async def is_found():
        return (await progress(ann))["mistakes"]

    count = await eventually(is_found, COMPILING_SECONDS)
    assert (await ann.ok("practice"))["task"]["room"] == room
    assert "room" not in (await ann.ok("practice", avoid=[f"{room}-8"]))["task"]
    task = (await ann.ok("puzzle", puzzle=f"{room}-8"))["task"]
    mine = {"puzzle": task["puzzle"]}
    assert task["position"] == before.position
    assert refusal(await ben.ask("puzzle", **mine)) == ("bad_request", "unknown_puzzle")

    better = (await ann.ok("puzzle_try", **mine))["rest"]
    verdicts = {
        move: (await ann.ok("puzzle_try", **mine, moves=[move]))["rest"]
        for move in {task["played"], *better, *before.legal_moves()[:3]}
    }
    assert (verdicts[task["played"]], verdicts[better[0]]) == (None, [])
    done = await ann.ok("puzzle_done", **mine, moves=better)
    assert (done["change"], done["progress"]["mistakes"]) == (0, count - 1)

    data = (await ann.ok("takeout"))["puzzles"]
    assert (len(data["results"]), len(data["days"]), task in data["mistakes"]) == (1, 1, True)
    texts = daily(TODAY).id, task["puzzle"], ann.player
    assert traces(places, *texts) == list(texts)
    await ann.ok("erase", player=ann.player)
    await eventually(lambda: not traces(places, *texts[:2]))


async def test_my_best_race_is_one_that_i_played_from_the_start(ann):
    line = best_known("ten")
    there = new_game("diamond", TEN | {"players": 1}).play(line[0])
    await race(ann, line[1:], position=there.position)
    await race(ann, line[-1:], moves=line[:-1])

    async def mine():
        (found,) = (await ann.ok("races", options=TEN | {"players": 1}))["races"]
        assert found["known"] == list(line)
        return found["best"], found["room"]

    assert await mine() == (None, None)
    room = await race(ann, ["j4-i4", "i4-j4", *line])
    assert await mine() == (len(line) + 2, room)
    assert (await ann.ok("races", options=TEN))["races"] == []


async def test_puzzles_can_be_played_with_the_archive_down(tmp_path, start_server, open_wire):
    (tmp_path / "archive.sqlite3").write_text("This is no database. " * 100)
    ann = await open_wire(start_server("--data", tmp_path))
    assert refusal(await ann.ask("puzzle_progress")) == ("unavailable", "archive_down")
    task = (await ann.ok("puzzle", date=str(TODAY)))["task"]
    tried = await ann.ok("puzzle_try", puzzle=task["puzzle"], moves=daily(TODAY).solution)
    assert tried["rest"] == []
    assert (await ann.ok("puzzle", rating=1500, kind="chain"))["task"]["kind"] == "chain"
    races = await ann.ok("races")
    assert (len(races["races"]), races["has_bests"]) == (4, False)
