"""Games from a device join the history once, and one that went on there leaves the server."""

import asyncio
import time
from random import Random

from hopstar_engine import new_game
from hopstar_engine.record import read_record
from tests.server.archive.clubbing import add_cards, new_club, view
from tests.server.archive.playing import begin, refusal, rooms, row
from tests.server.archive.rated_play import rating_of, under_way_with_a_cpu
from tests.support.turns import open_room, take_turn
from tests.support.uploads import played
from tests.support.waiting import eventually

DAY_MS = 86_400_000


async def upload(wire, game):
    return (await wire.ok("upload", **game))["room"]


async def test_a_game_is_listed_at_once_on_every_device_under_its_own_date(ann, nodes, open_wire):
    tablet = await open_wire(nodes[1], link=(await ann.ok("link"))["code"])
    today = await upload(ann, played(ann.player))
    then = round(time.time() * 1000) - 3 * DAY_MS
    earlier = await upload(ann, played(ann.player, started_at=then - 1000, ended_at=then))
    assert await rooms(tablet) == [today, earlier]
    listed = await row(tablet, earlier, offline=True, rated=False, unrated="offline")
    assert (listed["updated_at"], listed["places"], listed["reason"]) == (then, [2, 1], "resigned")
    assert await rooms(ann, current=True) == []
    assert await rating_of(ann) is None
    _, oldest = (await tablet.ok("takeout"))["games"]
    record = read_record(oldest["record"])
    assert (record.moves, record.players) == (("n1-l6", "e4-e6"), ("Ann", "CPU (easy)"))
    assert record.date == time.strftime("%Y-%m-%d", time.gmtime((then - 1000) / 1000))
    assert len((await tablet.ok("export", room=earlier))["frames"]) == 3


async def test_it_is_taken_once_from_two_tabs_two_nodes_and_after_a_link(ann, nodes, open_wire):
    phone = await open_wire(nodes[0])
    tab, game = await open_wire(nodes[1], token=phone.token), played(phone.player)
    (room,) = set(await asyncio.gather(*(upload(one, game) for one in (phone, tab, phone, tab))))
    linked = await open_wire(nodes[1], token=phone.token, link=(await ann.ok("link"))["code"])
    assert await upload(linked, game) == room
    waiting = await upload(linked, played(phone.player))
    assert sorted(await rooms(ann)) == sorted([room, waiting])


async def test_it_is_taken_once_after_its_room_has_expired_and_repeats_are_free(
    own_node, open_wire
):
    node = own_node("--keep-ended=1s", "--keep-archived=2d", "--limit=uploads_per_hour=1")
    ann = await open_wire(node)
    ancient = played(ann.player, ended_at=round(time.time() * 1000) - 3 * DAY_MS)
    assert refusal(await ann.ask("upload", **ancient)) == ("not_allowed", "too_old")
    room = await upload(ann, game := played(ann.player))
    await ann.ok("watch", room=room)
    await ann.until("closed", room=room)
    assert await upload(ann, game) == room
    assert refusal(await ann.ask("upload", **played(ann.player))) == ("rate_limited", "uploads")
    assert await rooms(ann) == [room]


async def test_a_wrong_clock_dates_no_game_in_the_future(ann):
    room = await upload(ann, played(ann.player, started_at=2**52, ended_at=2**52))
    assert abs((await row(ann, room))["updated_at"] - (await ann.ok("ping"))["now"]) < 600_000
    assert refusal(await ann.ask("upload", **played(ann.player, ended_at=0)))[1] == "too_old"


async def test_a_refused_game_leaves_nothing_and_names_its_cause(ann, ben):
    cheat = await ann.ask("upload", **played(ann.player, ["start", "move n1-a1", "resigned 0"]))
    assert (cheat["code"], cheat["line"], cheat["ply"]) == ("illegal_move", 2, 0)
    assert refusal(await ann.ask("upload", **played(ben.player))) == ("not_allowed", "not_yourself")
    assert await rooms(ann) == await rooms(ben) == []


async def test_a_game_of_thousands_of_moves_fits(ann):
    options = {"players": 6, "camp": "tip"}
    state, chance, steps = new_game("diamond", options), Random(0), ["start"]
    while state.turn is not None:
        steps.append(f"move {(move := chance.choice(state.legal_moves()))}")
        state = state.play(move)
    room = await upload(ann, played(ann.player, steps, seats=["me"] * 6, options=options))
    listed = await row(ann, room, reason="stalled", places=list(state.finished))
    assert listed["ply"] == len(steps) - 1 > 2000


async def test_it_goes_with_its_player_and_does_not_come_back(ann, nodes, open_wire):
    room = await upload(ann, sent := played(ann.player))
    await ann.ok("erase", player=ann.player)
    anew = await open_wire(nodes[1], token=ann.token)

    async def is_gone():
        return (await anew.ask("legal", room=room)).get("code") == "unknown_room"

    await eventually(is_gone)
    for game in sent, played(ann.player):
        assert refusal(await anew.ask("upload", **game)) == ("not_allowed", "erased")
    since = await upload(anew, played(anew.player))
    assert await rooms(anew) == [since]


async def test_a_child_s_game_is_not_among_the_club_s(ann, nodes, open_wire):
    club = await new_club(ann)
    (card,) = await add_cards(ann, club, "そうた")
    child = await open_wire(nodes[1], link=card["code"])
    before = await view(ann, club)
    room = await upload(child, played(child.player, seats=["me", "me"]))
    await child.ok("export", room=room)
    # The child's presence may or may not have reached the other node.
    assert await view(ann, club) | {"here": before["here"]} == before
    assert refusal(await ann.ask("watch", room=room)) == ("not_allowed", "locked")


async def test_a_backdated_upload_gets_no_review_during_a_rated_game(ann):
    await row(ann, await under_way_with_a_cpu(ann), status="playing")
    room = await upload(ann, played(ann.player))
    assert refusal(await ann.ask("review", room=room)) == ("not_allowed", "rated_game")


async def test_a_discarded_game_leaves_the_lists_unless_it_has_gone_on_here(ann):
    room = await open_room(ann, "me", "cpu:easy", cpu_pace_ms=0)
    for ply in 1, 3:
        await take_turn(ann, room)
        await ann.until("moved", room=room, ply=ply)
    await row(ann, room)
    assert refusal(await ann.ask("discard", room=room, ply=0)) == ("stale", None)
    for _ in range(2):
        await ann.ok("discard", room=room, ply=2)
    assert await rooms(ann) == await rooms(ann, current=True) == []
    assert (await ann.ask("watch", room=room))["code"] == "unknown_room"


async def test_a_flag_that_fell_meanwhile_is_discarded_but_no_other_result(ann):
    flagged = await open_room(ann, "me", "cpu:easy", clock={"total_ms": 1000})
    await row(ann, flagged, reason="timeout")
    await ann.ok("discard", room=flagged, ply=0)
    lost = await open_room(ann, "me", "cpu:easy")
    await ann.ok("resign", room=lost)
    assert refusal(await ann.ask("discard", room=lost, ply=0)) == ("stale", None)
    await row(ann, lost)
    assert await rooms(ann) == [lost]


async def test_discarding_is_no_way_out_of_a_rated_game_or_one_with_people(ann, ben):
    for room, reason in (
        (await under_way_with_a_cpu(ann), "rated"),
        (await begin(ann, ben), "not_alone"),
        (await open_room(ann), "not_alone"),
        (await open_room(ann, "me", "cpu:easy", public=True), "not_alone"),
        (await open_room(ben, "me", "cpu:easy"), "not_seated"),
    ):
        assert refusal(await ann.ask("discard", room=room, ply=2)) == ("not_allowed", reason)
