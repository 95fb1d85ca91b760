import time

import pytest

from hopstar_server.http.operator import USE_CASES
from tests.server.archive.playing import begin, refusal, row
from tests.server.archive.test_privacy import traces
from tests.support.fetching import fetch
from tests.support.operator import Desk, new_secret, run_admin
from tests.support.turns import open_room
from tests.support.waiting import eventually

TABLE = {"game": "diamond", "seats": ["me", "open"]}


def denied(wire):
    told = [one.get("access") or {} for one in wire.received if {"access", "token"} & {*one}]
    return told[-1].get("denied", {})


async def latest_deed(desk):
    deed = (await desk.ok("audit"))["items"][0]
    return deed["action"], deed["subject"], deed["note"], deed["facts"]


async def test_no_route_opens_without_the_secret(desk, ann):
    for number, route in enumerate(USE_CASES):
        for given in "", f"Bearer {ann.token}", f"Basic {desk.secret}", "Bearer None":
            headers = {"Authorization": given, "X-Forwarded-For": f"192.0.2.{number}"}
            page = await desk.post(route, headers)
            assert (page.status, page.headers["Cache-Control"]) == (403, "no-store")
        assert fetch(desk.server.port, f"/operator/{route}").status == 404


async def test_wrong_guesses_are_limited_and_right_ones_are_free(desk):
    async def statuses(secret):
        guesser, address = Desk(desk.server, secret), {"X-Forwarded-For": "198.51.100.1"}
        return [(await guesser.post("bans", address)).status for _ in range(51)]

    assert await statuses(desk.secret) == [200] * 51
    assert await statuses("wrong") == [403] * 50 + [429]


async def test_an_answer_is_never_cached_or_shared_with_another_site(desk):
    page = await desk.post("settings", {"Origin": "https://other.example"})
    assert page.headers["Cache-Control"] == "no-store"
    assert "Access-Control-Allow-Origin" not in page.headers


@pytest.mark.parametrize(
    ("route", "fields", "named"),
    [
        ("ban", {"player": "a", "days": 0, "reason": "x"}, "days"),
        ("ban", {"player": "a", "days": 1, "reason": " "}, "reason"),
        ("close", {"room": "2222222222", "reason": "\0"}, "reason"),
        ("close", {"room": "2222222222", "reason": "x"}, "room"),
        ("switch", {"name": "words", "on": True}, "name"),
        ("find", {"text": "\0"}, "text"),
    ],
)
async def test_a_bad_request_is_told_why(desk, route, fields, named):
    assert named in (await desk.refused(route, **fields))["message"]


async def test_a_new_secret_revokes_the_last_with_or_without_a_server(places, own_node):
    first = new_secret(*places)
    server = own_node()
    await Desk(server, first).ok("bans")
    second = new_secret(*places)
    assert (await Desk(server, first).refused("bans"))["reason"] == "bad_secret"
    trail = (await Desk(server, second).ok("audit"))["items"]
    assert [(one["action"], one["via"]) for one in trail] == [("secret_made", "command")] * 2
    assert traces(places, first, second) == []
    assert second not in server.output()


async def test_a_server_is_invitation_only_from_its_first_moment(places, own_node, open_wire):
    link = run_admin("invite", "--only", "--public-url", "https://play.example", *places).stdout
    assert link.startswith("https://play.example/")
    guest = await open_wire(own_node())
    assert refusal(await guest.ask("create", **TABLE)) == ("not_allowed", "invitation_only")
    await guest.ok("redeem", code=link.strip().rpartition("/")[2])
    await open_room(guest)


async def test_the_counts_are_of_every_node(places, own_node, open_wire, database):
    first = own_node()
    second = own_node() if database == "postgres" else first
    desk, began = Desk(first, new_secret(*places)), time.time_ns() // 1_000_000
    ann, ben, cy = [await open_wire(node) for node in (first, second, second)]
    await begin(ann, ben)
    await open_room(cy, public=True)
    await cy.ok("report", topic="problem")
    expected = {"connections": 3, "rooms": 2, "public": 1, "games": 1, "reports": 1}

    async def agree():
        return await desk.ok("counts", since=began) == expected | {"clubs": 0, "tournaments": 0}

    await eventually(agree)
    assert (await desk.ok("counts", since=began + 86_400_000))["games"] == 0


async def test_a_player_is_found_by_name_id_or_room(ann, nodes, open_wire, desk):
    odd = await open_wire(nodes[1], name="100%_さん")
    room = await begin(ann, odd)
    await row(odd, room, status="playing")
    for _ in range(2):
        await ann.ok("report", topic="name", player=odd.player)
    for text in "%_さ", f" {odd.player} ":
        (found,) = await desk.ok("find", text=text)
        assert (found["player"], found["reporters"], found["banned"]) == (odd.player, 1, False)
    assert len(await desk.ok("find", text=room.lower())) == 2


async def test_closing_a_room_ends_it_on_the_other_node(ann, ben, nodes, open_wire, desk):
    room = await begin(ann, ben, public=True)
    await desk.ok("close", room=room.lower(), reason="Bullying")
    assert (await ben.until("ended", room=room))["reason"] == "closed"
    assert (await ben.ask("say", room=room, phrase="hello"))["code"] == "not_allowed"
    assert (await (await open_wire(nodes[1])).ask("watch", room=room))["code"] == "not_allowed"
    assert await latest_deed(desk) == ("room_closed", room, "Bullying", {})


async def test_a_ban_reaches_the_other_node_and_can_be_lifted(ben, nodes, open_wire, desk):
    await desk.ok("ban", player=ben.player, days=7, reason="Rude")
    assert await ben.closed() == 1008
    back = await open_wire(nodes[1], token=ben.token)
    assert refusal(await back.ask("create", **TABLE)) == ("not_allowed", "banned")
    ban = (await desk.ok("bans"))[0]
    assert (ban["player"], ban["until"] - ban["banned_at"]) == (ben.player, 7 * 86_400_000)
    assert await latest_deed(desk) == ("banned", ben.player, "Rude", {"days": 7, "network": False})

    await desk.ok("lift", player=ben.player)
    await eventually(lambda: not denied(back))
    await open_room(back)
    assert await latest_deed(desk) == ("ban_lifted", ben.player, None, {})


async def test_a_banned_network_loses_strangers_but_keeps_its_friends(nodes, new_household, desk):
    connect, elsewhere = new_household(nodes[1]), new_household(nodes[1])
    rude, sibling = await connect(), await connect()
    await desk.ok("ban", player=rude.player, days=None, reason="Again", network=True)
    await eventually(lambda: denied(sibling))
    newcomer = await connect()
    assert refusal(await newcomer.ask("match", game="diamond")) == ("not_allowed", "network_banned")
    await open_room(newcomer)
    assert denied(await elsewhere()) == {}
    assert (await desk.ok("bans"))[0]["networks"] == 1

    await desk.ok("lift", player=rude.player)
    await eventually(lambda: not denied(sibling))


@pytest.mark.parametrize(("name", "asked"), [("lobby", "lobby"), ("quick_match", "match")])
async def test_a_switch_reaches_the_other_node(ben, desk, name, asked):
    await eventually(lambda: not denied(ben))
    await desk.ok("switch", name=name, on=False)
    await eventually(lambda: denied(ben) == {asked: "switched_off"})
    assert refusal(await ben.ask(asked, game="diamond")) == ("not_allowed", "switched_off")
    assert (await desk.ok("settings"))[name] is False
    assert await latest_deed(desk) == ("switched_off", name, None, {})


async def test_an_invitation_has_places_and_can_be_withdrawn(ann, ben, desk):
    await desk.ok("switch", name="invitation_only", on=True)
    code = await desk.ok("invite", label="Grandpa", places=1)
    await eventually(lambda: "create" in denied(ben))
    for _ in range(2):
        await ben.ok("redeem", code=code.lower())
    await open_room(ben)
    assert refusal(await ann.ask("redeem", code=code)) == ("not_allowed", "bad_invitation")
    assert (await desk.ok("invitations"))[0]["used"] == 1

    await desk.ok("revoke", code=code, withdraw=True)
    await eventually(lambda: "create" in denied(ben))
    assert refusal(await ben.ask("redeem", code=code)) == ("not_allowed", "bad_invitation")
    assert await latest_deed(desk) == ("invitation_revoked", None, "Grandpa", {"withdrawn": 1})


async def test_the_operators_words_are_screened_on_the_other_node(ben, desk):
    # Ben's node may not have heard yet that an earlier test's switches are back.
    await eventually(lambda: not denied(ben))
    room = await open_room(ben, public=True)
    await ben.ok("configure", room=room, chat="text")
    words = await desk.ok("words", shown=[], text="snollygoster、ぽんぽこ\r\n")
    assert words == ["snollygoster", "ぽんぽこ"]

    async def is_refused():
        return (await ben.ask("say", room=room, text="you SNOLLYGOSTER")).get("reason") == "abuse"

    await eventually(is_refused)
    assert (await desk.refused("words", shown=[], text="older"))["reason"] == "words_changed"
    longest = [f"{number:04}" + "𠮷" * 44 for number in range(2000)]
    assert await desk.ok("words", shown=words, text="\n".join(longest)) == longest
    assert await desk.ok("words", shown=longest, text="\n".join(longest[1:])) == longest[1:]
    await desk.ok("words", shown=longest[1:], text="")
