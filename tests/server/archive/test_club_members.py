"""Cards, the joining link, organisers, and what becomes of a club when its people go."""

import pytest
import segno

from tests.server.archive.clubbing import add_cards, admit, key_of, names, new_club, told, view
from tests.server.archive.playing import refusal, win
from tests.support.waiting import eventually


@pytest.fixture
async def club(ann):
    return await new_club(ann)


@pytest.fixture
async def card(ann, club):
    return (await add_cards(ann, club, "山田 さくら"))[0]


@pytest.fixture
def sign_in(nodes, open_wire):
    return lambda card: open_wire(nodes[1], link=card["code"])


@pytest.fixture
def again(nodes, open_wire):
    """The same device, once the server has closed its connection."""

    async def reconnect(wire):
        assert await wire.closed() == 1008
        return await open_wire(nodes[1], token=wire.token)

    return reconnect


def reason(reply):
    return reply.get("reason")


async def forgets(wire, name):
    async def is_gone():
        return name not in str(await wire.ok("games"))

    await eventually(is_gone)


async def test_a_pasted_list_becomes_cards_in_its_order_and_only_once(ann, club):
    text = "番号\t氏名\t電話\n1\tわたる\t090\n2\tあい\t080\n3\tあい\t070"
    found = names((await ann.ok("club_read_list", club=club, text=text))["names"])
    first, repeat = [await ann.ok("club_add", id="a", club=club, names=found) for _ in range(2)]
    assert first == repeat
    assert names(first["cards"]) == ["わたる", "あい", "あい 2"]
    second = await ann.ok("club_add", club=club, names=[*found, "ANN", "けん"])
    assert (names(second["cards"]), second["existing"]) == (["けん"], [*found, "ANN"])
    assert (await ann.ok("club_cards", club=club))["cards"] == first["cards"] + second["cards"]
    preview = await ann.ok("club_read_list", club=club, text=text)
    assert all("member" in one["notes"] for one in preview["names"])


async def test_a_card_comes_with_its_picture(ann, club, card):
    url = "http://x.test/#/card/"
    (drawn,) = (await ann.ok("club_cards", club=club, players=[card["player"]], url=url))["cards"]
    expected = segno.make_qr(url + card["code"], error="m").matrix
    assert [bytes(map(int, row)) for row in drawn["qr"]] == list(map(bytes, expected))


async def test_a_club_has_500_members_at_most(ann, club):
    await add_cards(ann, club, *(f"Child {number}" for number in range(498)))
    assert reason(await ann.ask("club_add", club=club, names=["A", "B"])) == "club_full"
    assert len((await view(ann, club))["members"]) == 499


async def test_only_an_organiser_manages_the_club(ann, ben, club, card, sign_in):
    await admit(ann, club, ben)
    for wire in ben, await sign_in(card):
        for kind, fields in (
            ("club_configure", {"strangers": True}),
            ("club_read_list", {"text": "A"}),
            ("club_add", {"names": ["A"]}),
            ("club_cards", {}),
            ("club_replace_card", {"player": card["player"]}),
            ("club_rename", {"player": ann.player, "name": "A"}),
            ("club_set_role", {"player": wire.player, "role": "organiser"}),
            ("club_remove", {"player": ann.player}),
            ("club_remove", {"player": card["player"], "erase": True}),
            ("club_delete", {}),
        ):
            assert reason(await wire.ask(kind, club=club, **fields)) == "not_organiser", kind


async def test_an_organiser_has_no_power_over_another_clubs_child(ann, ben, club, card):
    about = {"club": await new_club(ben), "player": card["player"]}
    assert reason(await ben.ask("club_replace_card", **about)) == "unknown_member"
    assert reason(await ben.ask("club_rename", **about, name="X")) == "unknown_member"
    await ben.ok("club_remove", **about, erase=True)
    assert (await ben.ok("club_cards", club=about["club"], players=[card["player"]]))["cards"] == []
    assert (await ann.ok("club_cards", club=club))["cards"] == [card]


async def test_a_child_with_a_card_stays_as_the_organiser_set_them(ann, ben, club, card, sign_in):
    child, about = await sign_in(card), {"club": club, "player": card["player"]}
    other = await new_club(ben, joining="open")
    for reply in (
        await ann.ask("club_set_role", **about, role="organiser"),
        await child.ask("club_rename", **about, name="X"),
        await child.ask("club_remove", **about),
        await child.ask("club_create", title="Mine", name="X"),
        await child.ask("club_join", key=await key_of(ben, other), name="X"),
    ):
        assert refusal(reply) == ("not_allowed", "carded")


async def test_a_new_card_signs_the_old_one_out_and_keeps_the_games(
    ann, club, card, sign_in, again
):
    child = await sign_in(card)
    await win(child, ann)
    replace = {"id": "r", "club": club, "player": card["player"]}
    (new,) = (await ann.ok("club_replace_card", **replace))["cards"]
    stranger = await again(child)
    assert reason(await stranger.ask("club", club=club)) == "members_only"
    assert reason(await stranger.ask("hello", link=card["code"])) == "bad_link"
    back = await sign_in(new)
    assert (await ann.ok("club_replace_card", **replace))["cards"] == [new]
    assert (await view(back, club))["members"][1]["wins"] == 1


async def test_a_removed_child_takes_nothing_along_and_can_be_brought_back(
    ann, club, card, sign_in, again
):
    child, about = await sign_in(card), {"club": club, "player": card["player"]}
    room = await win(child, ann)
    await ann.ok("club_remove", **about)
    stranger = await again(child)
    assert (await stranger.ok("games"))["games"] == []
    assert reason(await stranger.ask("watch", room=room)) == "members_only"
    assert reason(await stranger.ask("hello", link=card["code"])) == "bad_link"
    page = await view(ann, club)
    assert (names(page["members"]), names(page["office"]["removed"])) == (["Ann"], [card["name"]])
    (new,) = (await ann.ok("club_replace_card", **about))["cards"]
    assert (await view(await sign_in(new), club))["members"][1]["wins"] == 1


async def test_a_deleted_clubs_children_are_erased_from_its_games(ann, club, card, sign_in, again):
    await win(await sign_in(card), ann)
    await ann.ok("club_delete", club=club)
    await forgets(await again(ann), card["name"])


@pytest.mark.parametrize("removed_first", [False, True])
async def test_erasing_a_child_takes_their_name_from_the_club_and_its_games(
    ann, club, card, sign_in, removed_first
):
    about = {"club": club, "player": card["player"]}
    await win(await sign_in(card), ann)
    if removed_first:
        await ann.ok("club_remove", **about)
    for _ in range(2):
        await ann.ok("club_remove", **about, erase=True)
    assert card["name"] not in str(await view(ann, club))
    await forgets(ann, card["name"])


async def test_the_link_is_closed_until_it_is_opened_and_can_be_replaced(ann, ben, club):
    key = await key_of(ann, club)
    assert reason(await ben.ask("club_join", key=key)) == "bad_key"
    await ann.ok("club_configure", club=club, joining="open", new_key=True)
    for wrong in key, club:
        assert reason(await ben.ask("club_look", key=wrong)) == "bad_key"
    key = await key_of(ann, club)
    assert (await ben.ok("club_look", key=key.lower()))["role"] is None
    for name, why in ("fuck", "abuse"), ("090-1234-5678", "contact"), ("Ａｎｎ", "name_taken"):
        assert reason(await ben.ask("club_join", key=key, name=name)) == why
    assert (await ben.ok("club_join", key=key))["role"] == "member"


async def test_an_applicant_sees_nothing_until_they_are_approved(ann, ben, club):
    await ann.ok("club_configure", club=club, joining="approval")
    await ann.ok("club", club=club, follow=True)
    assert (await ben.ok("club_join", key=await key_of(ann, club)))["role"] == "applicant"
    page = await told(ann, lambda page: page["office"]["applicants"])
    assert (names(page["office"]["applicants"]), names(page["members"])) == (["ベン"], ["Ann"])
    for kind, fields in ("club", {}), ("club_set_role", {"player": ben.player, "role": "member"}):
        assert reason(await ben.ask(kind, club=club, **fields)) == "members_only"
    await ann.ok("club_set_role", club=club, player=ben.player, role="member")
    assert (await ben.until("access"))["access"]["clubs"][0]["club"] == club


async def test_the_last_organiser_must_hand_over_before_leaving(ann, ben, club, again):
    await admit(ann, club, ben)
    herself = {"club": club, "player": ann.player}
    assert reason(await ann.ask("club_remove", **herself)) == "last_organiser"
    assert reason(await ann.ask("club_set_role", **herself, role="member")) == "last_organiser"
    assert (
        reason(await ann.ask("club_remove", club=club, player=ben.player, erase=True)) == "no_card"
    )
    await ann.ok("club_set_role", club=club, player=ben.player, role="organiser")
    await ann.ok("club_remove", **herself)
    await (await again(ann)).ok("club_remove", **herself)
    assert names((await view(ben, club))["members"]) == ["ベン"]


async def test_a_dismissed_organiser_stops_hearing_the_office(ann, ben, club, again):
    await admit(ann, club, ben, "organiser")
    await ben.ok("club", club=club, follow=True)
    await ann.ok("club_set_role", club=club, player=ben.player, role="member")
    assert (await view(await again(ben), club))["office"] is None


async def test_when_the_last_organiser_is_erased_a_member_takes_over(ann, ben, club):
    await admit(ann, club, ben)
    await ann.ok("erase", player=ann.player)
    assert [(m["name"], m["organiser"]) for m in (await view(ben, club))["members"]] == [
        ("ベン", True)
    ]


async def test_but_nobody_inherits_childrens_cards(ann, ben, club, card, again):
    await admit(ann, club, ben)
    await view(ben, club)
    await ann.ok("erase", player=ann.player)
    back = await again(ben)
    assert reason(await back.ask("club", club=club)) == "members_only"
    assert reason(await back.ask("hello", link=card["code"])) == "bad_link"


async def test_two_members_who_become_one_player_keep_the_stronger_role(
    ann, ben, club, nodes, open_wire
):
    await admit(ann, club, ben)
    code = (await ben.ok("link"))["code"]
    merged = await open_wire(nodes[0], token=ann.token, link=code)
    (only,) = (await view(merged, club))["members"]
    assert (only["player"], only["name"], only["organiser"]) == (ben.player, "Ann", True)
