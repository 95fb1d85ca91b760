"""Notifications, through a push service that decrypts them."""

import pytest

from hopstar_server.node.archiving.web_push import is_allowed
from tests.server.archive.playing import begin, go_away, refusal, win
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually


async def test_a_player_is_told_of_each_thing_once_and_not_while_looking(
    ann, ben, nodes, open_wire, push_service
):
    phone = await push_service.subscribe(ann, language="ja")
    room = await open_room(ann, pace="slow")
    await ann.ok("unwatch", room=room)
    await ben.ok("join", room=room)
    await phone.bodies(1)

    await ann.ok("watch", room=room)
    for wire in ann, ben, ann:
        await take_turn(wire, room)
    await go_away(ann, ben, room)
    await take_turn(ben, room)
    await phone.bodies(2)
    await ben.ok("say", room=room, text="Still there?")
    await ben.ok("resign", room=room)

    assert await phone.bodies(3) == [
        "ベンが席につきました。あなたの番です！",
        "ベンがうごかしました。あなたの番です！",
        "ゲームが終わりました。結果を見てみましょう。",
    ]
    assert {(one["title"], one["room"]) for one in phone.messages} == {("ダイヤモンドゲーム", room)}
    assert [one["badge"] for one in phone.messages] == [1, 1, 0]


async def test_a_live_game_tells_somebody_who_has_left_it(ann, ben, push_service):
    phone, room = await push_service.subscribe(ben), await begin(ann, ben)
    await go_away(ben, ann, room)
    await take_turn(ann, room)
    assert await phone.bodies(1) == ["Ann has moved. Your turn!"]


async def test_time_is_short_and_then_the_flag_falls_with_nobody_watching(ann, ben, push_service):
    phone = await push_service.subscribe(ben)
    room = await begin(ann, ben, pace="slow", clock={"per_move_ms": 15_000})
    await go_away(ben, ann, room)
    await take_turn(ann, room)
    await ann.close()
    await phone.bodies(2)
    assert await phone.bodies(3) == [
        "Ann has moved. Your turn!",
        "Your turn, and time is running out.",
        "The game has ended. See the result.",
    ]


async def test_a_challenge_reaches_each_of_the_players_devices(
    ann, ben, nodes, open_wire, push_service
):
    await win(ann, ben)
    tablet = await open_wire(nodes[0], link=(await ben.ok("link"))["code"])
    phones = await push_service.subscribe(ben), await push_service.subscribe(tablet, language="ja")
    await open_room(ann, "me", f"player:{ben.player}")
    bodies = [await phone.bodies(1) for phone in phones]
    assert bodies == [["Ann wants to play with you."], ["Annから対戦のおさそいです。"]]


async def test_a_dead_endpoint_is_dropped(ann, ben, push_service):
    await win(ann, ben)
    phone = await push_service.subscribe(ben)
    phone.status = 410

    async def notified():
        return [one["notified"] for one in (await ben.ok("account"))["devices"]]

    async def is_dropped():
        return await notified() == [False]

    assert await notified() == [True]
    await open_room(ann, "me", f"player:{ben.player}")
    await eventually(is_dropped)


async def test_a_redirect_is_not_followed_and_a_failure_is_tried_again(ann, ben, push_service):
    await win(ann, ben)
    phone, elsewhere = await push_service.subscribe(ben), await push_service.new_phone(ben)
    phone.status, phone.headers = 307, {"Location": elsewhere.subscription["endpoint"]}
    await open_room(ann, "me", f"player:{ben.player}")
    await phone.bodies(1)
    phone.status = 201
    await eventually(lambda: len(phone.messages) == 2, timeout=40)
    assert elsewhere.messages == []


async def test_a_wrong_subscription_is_refused_with_its_cause(ann, push_service):
    good = (await push_service.new_phone(ann)).subscription
    reply = await ann.ask("subscribe", **good | {"endpoint": "https://push.example/a"})
    assert refusal(reply) == ("not_allowed", "unknown_push_service")
    for wrong in {"p256dh": "AAAA"}, {"auth": "A"}:
        reply = await ann.ask("subscribe", **good | wrong)
        assert (reply["code"], "`p256dh`" in reply["message"]) == ("bad_request", True)


async def test_the_key_survives_a_restart(own_node, open_wire):
    node = own_node()
    key = (await (await open_wire(node)).ok("push_key"))["key"]
    node.terminate()
    assert (await (await open_wire(node.start())).ok("push_key"))["key"] == key


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-sg2p.notify.windows.com/w/?token=a", True),
        ("https://push.example/a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.other.example/a", False),
        ("https://fcm.googleapis.com@other.example/a", False),
        ("https://other.example\\.push.apple.com/a", False),
        ("https://other.example/https://fcm.googleapis.com/", False),
        ("https://push.example.other.example/a", False),
    ],
)
def test_only_known_services_and_the_hosts_own_are_allowed(endpoint, allowed):
    assert is_allowed(endpoint, ["https://push.example"]) == allowed
