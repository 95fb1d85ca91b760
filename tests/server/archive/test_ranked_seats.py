"""A rank serves wherever a level does."""

from hopstar_engine.bots import ranks
from tests.server.archive.playing import row
from tests.support.turns import open_room

WEAKEST, SECOND, *_ = ranks("diamond")


async def test_a_rank_is_seated_recorded_counted_as_an_opponent_and_kept_for_the_rematch(ann):
    seats = [f"cpu:{WEAKEST}", "me"]
    room = (await ann.ok("create", game="diamond", seats=seats, cpu_pace_ms=0))["room"]
    await ann.until("moved", room=room, seat=0)
    await ann.ok("resign", room=room)
    await row(ann, room, status="ended")
    (opponent,) = (await ann.ok("opponents"))["opponents"]
    assert (opponent["player"], opponent["losses"]) == (f"cpu:{WEAKEST}", 1)
    assert f"CPU ({WEAKEST})" in (await ann.ok("export", room=room))["record"]
    again = (await ann.ok("rematch", room=room))["room"]
    assert (await ann.until("snapshot", room=again))["seats"][0]["level"] == WEAKEST


async def test_the_host_gives_seats_to_ranks(ann):
    room = await open_room(ann, "open", "me", "open", cpu_pace_ms=0)
    await ann.ok("assign", room=room, seat=0, to=f"cpu:{WEAKEST}")
    await ann.ok("start", room=room, level=SECOND)
    await ann.until("moved", room=room, seat=0)
    seats = (await row(ann, room, status="playing"))["seats"]
    assert [seat.get("level") for seat in seats] == [WEAKEST, None, SECOND]


async def test_a_rank_that_the_game_lacks_is_refused_with_those_that_it_has(ann):
    reply = await ann.ask("create", game="diamond", seats=["me", "cpu:99kyu"])
    assert reply["code"] == "bad_request"
    assert f"master, {WEAKEST}, {SECOND}" in reply["message"]
    reply = await ann.ask("create", game="nim357", seats=["me", f"cpu:{WEAKEST}"])
    assert reply["message"].endswith("the levels are easy, normal, strong, master.")
