import json

import pytest

from hopstar_server.version import VERSION
from tests.server.archive.clubbing import add_cards, new_club
from tests.server.archive.playing import begin, refusal, win
from tests.support.turns import open_room
from tests.support.waiting import eventually


async def said(speaker, hearer, room, text):
    await speaker.ok("say", room=room, text=text)
    return (await hearer.until("chat", room=room))["lines"][-1]["key"]


async def test_a_line_is_reported_as_it_was_said_and_as_its_speakers(ann, ben, desk):
    room = await begin(ann, ben)
    key = await said(ben, ann, room, "<b>where do you live</b>")
    client = {"browser": "Phone/1", "language": "ja", "screen": "320x568"}
    claim = {"topic": "personal", "room": room.lower(), "line": key, "player": "somebody-else"}
    await ann.ok("report", **claim, **client, text="こわい\nです", page=f"/r/{room}")

    account = (await desk.latest_report())["account"]
    scene = account.pop("scene")
    assert account == client | {
        "topic": "personal",
        "version": VERSION,
        "reporter": {"player": ann.player, "name": "Ann"},
        "subject": {"player": ben.player, "name": "ベン"},
        "line": key,
        "text": "こわい\nです",
        "page": f"/r/{room}",
    }
    assert (scene["room"], scene["status"], scene["ply"]) == (room, "playing", 0)
    assert [seat["name"] for seat in scene["seats"]] == ["Ann", "ベン"]
    assert [(one["key"], one["text"]) for one in scene["chat"]] == [
        (key, "<b>where do you live</b>")
    ]


@pytest.mark.parametrize(
    ("page", "kept"),
    [
        ("/r/ROOM#key=SECRET", "/r/ROOM"),
        ("/?token=SECRET#/card/SECRET", "/#/card"),
        ("https://me:SECRET@example.org/", ""),
    ],
)
async def test_a_pages_secrets_are_not_kept(ann, desk, page, kept):
    await ann.ok("report", topic="problem", page=page)
    assert (await desk.latest_report())["account"].get("page", "") == kept


async def test_somebody_just_removed_can_report_the_host(ann, ben, desk):
    room = await begin(ann, ben)
    await ann.ok("say", room=room, text="Go away")
    await ann.ok("remove", room=room, player=ben.player)
    await ben.until("closed", reason="removed")
    await ben.ok("report", topic="unkind", room=room, player=ann.player)
    account = (await desk.latest_report())["account"]
    assert (account["subject"]["name"], account["scene"]["chat"][0]["text"]) == ("Ann", "Go away")


async def test_a_sheltered_child_reports_and_blocks_in_the_club(ann, nodes, open_wire, desk):
    club = await new_club(ann)
    cards = await add_cards(ann, club, "はな", "たろう")
    hana, taro = [await open_wire(nodes[1], link=card["code"]) for card in cards]
    room = await begin(hana, taro, club=club)
    await hana.ok("report", topic="spoiling", room=room, player=taro.player)
    await hana.ok("block", player=taro.player)
    account = (await desk.latest_report())["account"]
    assert (account["subject"]["name"], account["scene"]["club"]) == ("たろう", club)


async def test_a_report_outlasts_a_room_that_is_gone(ann, ben, desk):
    await win(ann, ben)
    await ann.ok("report", topic="name", room="2222222222", player=ben.player)
    account = (await desk.latest_report())["account"]
    assert (account["scene"], account["subject"]["name"]) == (None, "ベン")


async def test_a_repeat_is_one_report_and_is_free_past_the_limit(ann, nodes, open_wire, desk):
    for text in "abc":
        await ann.ok("report", id=text, topic="problem", text=text)
    assert refusal(await ann.ask("report", topic="problem")) == ("rate_limited", "reports")
    for wire in ann, await open_wire(nodes[1], token=ann.token):
        await wire.ok("report", id="b", topic="problem", text="b")
    latest = (await desk.ok("reports"))["items"][:3]
    assert [one["account"]["text"] for one in latest] == ["c", "b", "a"]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"topic": "unkind"}, "`player`"),
        ({"topic": "unkind", "player": "a", "line": "1"}, "`line`"),
        ({"topic": "problem", "text": "\x1b[2J"}, "U+001B"),
        ({"topic": "problem", "browser": "\0"}, "`browser`"),
        ({"topic": "problem", "text": "あ" * 1001}, "text"),
    ],
)
async def test_a_bad_report_is_told_why(ann, fields, named):
    assert named in (await ann.ask("report", **fields))["message"]


async def test_a_report_is_dealt_with_and_opened_again(ann, desk):
    await ann.ok("report", topic="problem")
    report = await desk.latest_report()
    for _ in range(2):
        await desk.ok("mark", reports=[report["report"]], dealt=True)
    assert report not in (await desk.ok("reports"))["items"]
    assert (await desk.ok("reports", dealt=True))["items"][0]["report"] == report["report"]
    await desk.ok("mark", reports=[report["report"]], dealt=False)
    assert await desk.latest_report() == report
    trail = [(one["action"], one["subject"]) for one in (await desk.ok("audit"))["items"]]
    number = str(report["number"])
    assert trail[:2] == [("report_reopened", number), ("report_dealt", number)]
    assert trail[2] != trail[1]


async def test_erasing_blanks_a_player_in_reports_bans_and_the_trail(ann, nodes, open_wire, desk):
    rude = await open_wire(nodes[1], name="ひみつ")
    room = await open_room(ann)
    await rude.ok("join", room=room)
    key = await said(rude, ann, room, "ひみつのことば")
    await ann.ok("say", room=room, text="Stop it")
    await ann.ok("report", topic="unkind", room=room, player=rude.player, line=key, text="ひみつ!")
    await rude.ok("report", topic="problem", text="ひみつです", browser="ひみつ")
    await desk.ok("ban", player=rude.player, days=None, reason="ひみつ was rude")
    rude = await open_wire(nodes[0], token=rude.token)
    await rude.ok("erase", player=rude.player)

    async def has_no_name():
        """A ban is listed under the name in the player's games, which are blanked in their turn."""
        bans = await desk.ok("bans")
        return bans[0]["name"] is None and bans

    reports, trail = await desk.ok("reports"), await desk.ok("audit")
    bans = await eventually(has_no_name)
    assert "ひみつ" not in json.dumps([reports, bans, trail], ensure_ascii=False)
    assert rude.player not in json.dumps(reports)
    kept = reports["items"][1]["account"]
    assert (kept["topic"], kept["reporter"]["name"]) == ("unkind", "Ann")
    assert [line["text"] for line in kept["scene"]["chat"]] == ["Stop it"]
    assert bans[0]["player"] == trail["items"][0]["subject"] == rude.player


async def test_feedback_is_asked_for_once_after_three_games(ann, ben, desk):
    before = await desk.ok("feedback")
    for _ in range(3):
        assert not (await ann.ok("feedback_due"))["due"]
        await win(ann, ben)
    answers = [(await ann.ok("feedback_due", id=key))["due"] for key in ("a", "a", "b")]
    assert answers == [True, True, False]

    await ann.ok("feedback", rating="good", language="ja")
    await ann.ok("feedback", rating="bad")
    after = await desk.ok("feedback")
    assert after["asked"] == before["asked"] + 1
    assert after["ratings"] == before["ratings"] | {"good": before["ratings"].get("good", 0) + 1}
    assert after["latest"][0].items() >= {"rating": "good", "language": "ja"}.items()
