"""One player on several devices."""

import asyncio

from tests.server.archive.playing import begin, refusal, rooms, row, win
from tests.support.turns import take_turn

BAD_LINK = "not_allowed", "bad_link"


async def code_of(wire, **fields):
    return (await wire.ok("link", **fields))["code"]


async def test_a_code_adds_a_device_and_both_keep_the_seat(ann, ben, nodes, open_wire):
    room = await begin(ann, ben)
    tablet = await open_wire(nodes[1], link=await code_of(ann))
    assert (tablet.player, tablet.token != ann.token) == (ann.player, True)
    assert (await tablet.ok("join", room=room))["seat"] == 0
    for wire in tablet, ben, ann, ben:
        await take_turn(wire, room)
    assert (await open_wire(nodes[0], token=tablet.token)).player == ann.player
    await row(tablet, room, ply=4, my_turn=True)


async def test_a_code_is_read_as_people_type_it(ann, nodes, open_wire):
    code = await code_of(ann)
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code[4:])
    typed = f" {code[:4].lower()}-{full_width}\u3000"
    assert (await open_wire(nodes[1], link=typed)).player == ann.player


async def test_a_code_is_good_once_even_for_devices_that_race(ann, nodes, open_wire):
    code = await code_of(ann)
    racers = [await open_wire(nodes[number % 2], hello=False) for number in range(6)]
    replies = await asyncio.gather(*(wire.ask("hello", link=code) for wire in racers))
    (winner,) = [reply for reply in replies if reply["type"] == "ok"]
    assert [refusal(reply) for reply in replies if reply is not winner] == [BAD_LINK] * 5
    assert refusal(await racers[0].ask("hello", link="AAAAAAAA")) == BAD_LINK
    # A device whose reply was lost may ask again.
    assert (await open_wire(nodes[0], token=winner["token"], link=code)).player == ann.player


async def test_the_new_devices_games_come_along(ann, ben, nodes, open_wire):
    tablet = await open_wire(nodes[1], name="Ann")
    ended, going = await win(tablet, ben), await begin(tablet, ben)
    also_ended = await win(ann, ben)
    # The connection that was the tablet's own player may be closed for no longer being so.
    tablet = await open_wire(nodes[1], token=tablet.token, link=await code_of(ann))

    await row(ann, going, my_turn=True)
    assert sorted(await rooms(ann)) == sorted([ended, going, also_ended])
    (record,) = (await ben.ok("opponents"))["opponents"]
    assert (record["player"], record["losses"]) == (ann.player, 2)
    # Ann's connection is older than the link, and learns of it within a moment.
    phone = await open_wire(nodes[0], token=ann.token)
    assert (await phone.ok("join", room=going))["seat"] == 0
    await tablet.ok("join", room=going)
    for wire in phone, ben, tablet:
        await take_turn(wire, going)


async def test_a_removed_device_loses_its_seats_at_once(ann, ben, nodes, open_wire):
    room = await begin(ann, ben)
    code = await code_of(ann, device="Phone")
    tablet = await open_wire(nodes[1], link=code, device="タブレット")
    way_back = await code_of(tablet)
    devices = (await ann.ok("account"))["devices"]
    assert [(one["label"], one["current"]) for one in devices] == [
        ("Phone", True),
        ("タブレット", False),
    ]

    await ann.ok("remove_device", device=devices[1]["device"])
    assert await tablet.closed() == 1008
    tablet = await open_wire(nodes[1], token=tablet.token)
    assert (tablet.player != ann.player, await rooms(tablet)) == (True, [])
    assert (await tablet.ask("resign", room=room))["code"] == "not_allowed"
    for old in code, way_back:
        assert refusal(await tablet.ask("hello", token=tablet.token, link=old)) == BAD_LINK
    assert len((await ann.ok("account"))["devices"]) == 1


async def test_the_first_device_can_be_removed_too(ann, ben, nodes, open_wire):
    room = await begin(ann, ben)
    tablet = await open_wire(nodes[1], link=await code_of(ann))
    await tablet.ok("remove_device", device=ann.player)
    await ann.closed()
    lost_phone = await open_wire(nodes[0], token=ann.token)
    assert (await lost_phone.ask("resign", room=room))["code"] == "not_allowed"
    await tablet.ok("join", room=room)
    await take_turn(tablet, room)


async def test_nobody_removes_anothers_device(ann, ben, nodes, open_wire):
    await code_of(ann)
    await ben.ok("remove_device", device=ann.player)
    assert (await open_wire(nodes[0], token=ann.token)).player == ann.player
    assert (await ann.ask("remove_device", device=ann.player))["code"] == "bad_request"


async def test_a_recovery_code_lasts_until_it_is_replaced(ann, nodes, open_wire):
    first = await ann.ok("recovery_code")
    assert first["expires_at"] is None
    for node in nodes:
        assert (await open_wire(node, link=first["code"])).player == ann.player
    second = await ann.ok("recovery_code")
    stranger = await open_wire(nodes[1], hello=False)
    assert refusal(await stranger.ask("hello", link=first["code"])) == BAD_LINK
    assert (await stranger.hello(link=second["code"]))["player"] == ann.player


async def test_guessing_codes_meets_the_limit_on_wrong_codes(own_node, open_wire):
    node = own_node("--limit=wrong_codes_per_hour=2")
    ann, guesser = await open_wire(node), await open_wire(node, hello=False)
    for _ in range(3):
        await open_wire(node, link=await code_of(ann))
    replies = [await guesser.ask("hello", link=code) for code in ("A" * 8, "B" * 8)]
    replies.append(await guesser.ask("hello", link=await code_of(ann)))
    assert list(map(refusal, replies)) == [BAD_LINK, BAD_LINK, ("rate_limited", "wrong_codes")]


async def test_a_connection_outlasts_its_own_linking(ann, nodes, open_wire):
    # The node hears of the new alias while that `hello` is under way, on some of these tries.
    for number in range(8):
        tablet = await open_wire(nodes[number % 2])
        await tablet.hello(token=tablet.token, link=await code_of(ann))
        await tablet.ok("account")
        assert tablet.player == ann.player
