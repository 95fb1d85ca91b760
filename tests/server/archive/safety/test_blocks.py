from tests.server.archive.playing import refusal, row, win
from tests.support.turns import open_room
from tests.support.waiting import eventually


async def blocked(wire):
    return [(one["player"], one["name"]) for one in (await wire.ok("blocks"))["blocked"]]


async def test_a_block_keeps_two_apart_untold_until_it_is_taken_back(ann, ben):
    await win(ann, ben)
    for _ in range(2):
        await ann.ok("block", player=ben.player, name="ベン")
    assert await blocked(ann) == [(ben.player, "ベン")]
    assert (await ann.until("access"))["access"] == {"blocked": [ben.player]}

    challenge = {"game": "diamond", "seats": ["me", f"player:{ann.player}"]}
    assert refusal(await ben.ask("create", **challenge)) == ("not_allowed", "not_available")
    assert (await blocked(ben), ben.all("access")) == ([], [])

    for _ in range(2):
        await ann.ok("unblock", player=ben.player)
    assert await blocked(ann) == []
    await ben.ok("create", **challenge)


async def test_the_blocked_leave_ones_challenges_and_opponents(ann, ben):
    await win(ann, ben)
    room = await open_room(ben, "me", f"player:{ann.player}")
    await row(ann, room)
    await ann.ok("block", player=ben.player)
    for filters in {}, {"current": True}:
        assert room not in [game["room"] for game in (await ann.ok("games", **filters))["games"]]
    assert (await ann.ok("opponents"))["opponents"] == []
    assert len((await ben.ok("opponents"))["opponents"]) == 1


async def test_one_may_block_two_hundred_but_not_oneself(ann):
    assert (await ann.ask("block", player=ann.player))["code"] == "bad_request"
    for number in range(200):
        await ann.ok("block", player=f"player-{number}")
    assert refusal(await ann.ask("block", player="more")) == ("not_allowed", "too_many_blocks")
    await ann.ok("block", player="player-7")


async def test_blocks_follow_both_sides_into_a_linked_player(ann, ben, nodes, open_wire):
    tablet = await open_wire(nodes[0])
    await tablet.ok("block", player="somebody", name="Cy")
    await tablet.ok("block", player=ann.player)
    await ben.ok("block", player=tablet.player, name="Tablet")
    await open_wire(nodes[0], token=tablet.token, link=(await ann.ok("link"))["code"])
    assert await blocked(ann) == [("somebody", "Cy")]
    assert await blocked(ben) == [(ann.player, "Tablet")]
    await eventually(lambda: ben.all("access")[-1]["access"] == {"blocked": [ann.player]})


async def test_an_erased_player_leaves_the_lists_of_those_who_blocked_them(ann, ben):
    await ann.ok("block", player=ben.player, name="ベン")
    await ben.ok("erase", player=ben.player)
    assert await blocked(ann) == []
