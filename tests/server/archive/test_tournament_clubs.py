"""A club's tournament, and what blocks and linked devices do to any."""

import pytest

from tests.server.archive.clubbing import add_cards, admit, new_club
from tests.server.archive.playing import refusal
from tests.server.archive.tournament_play import Event, called_to, column, ids, seated

NAMES = "あおい", "はると", "ゆい", "そうた"


@pytest.fixture
async def club(ann):
    return await new_club(ann)


@pytest.fixture
async def cards(ann, club):
    return await add_cards(ann, club, *NAMES)


@pytest.fixture
def sign_in(nodes, open_wire):
    async def connect(*cards):
        return [await open_wire(nodes[n % 2], link=card["code"]) for n, card in enumerate(cards)]

    return connect


async def until_here(event, count):
    return await event.until(lambda view: sum(column(view, "here").values()) == count)


async def test_the_class_is_in_without_joining_and_whoever_is_off_sick_plays_once_back(
    ann, club, cards, sign_in
):
    present = await sign_in(*cards[:2])
    event = await Event.create(ann, present, club=club, system="round_robin", rounds=2)
    waiting = await until_here(event, 2)
    assert tuple(column(waiting, "name").values()) == NAMES

    first = await event.start()
    assert seated(first) == ids(*present)
    assert list(column(first, "status").values()) == ["in", "in", "absent", "absent"]
    await called_to(present[0], first["tables"][0]["room"])
    await event.play_round()

    late = await add_cards(ann, club, "転校生")
    event.players += await sign_in(cards[2], *late)
    back = await until_here(event, 4)
    assert column(back, "status")[cards[2]["player"]] == "in"
    second = await event.start(2)
    assert seated(second) == ids(*event.players)
    assert ids(*present) not in [set(table["players"]) for table in second["tables"]]


async def test_a_round_robin_is_as_long_as_those_who_came_need(ann, club, cards, sign_in):
    event = await Event.create(ann, await sign_in(*cards[:2]), club=club, system="round_robin")
    await until_here(event, 2)
    assert (await event.start())["rounds"] == 1


async def test_it_follows_the_roll_and_goes_with_the_club(ann, ben, club, cards, nodes, open_wire):
    await admit(ann, club, ben, "organiser")
    event = await Event.create(ann, club=club)
    await ann.ok("club_rename", club=club, player=cards[0]["player"], name="葵")
    await ann.ok("club_remove", club=club, player=cards[1]["player"])
    await ann.ok("club_remove", club=club, player=cards[2]["player"], erase=True)
    await event.ok("join", ben)
    assert list(column(await event.view(), "name").values()) == ["葵", NAMES[3], "ベン"]

    await event.ok("end", ben)
    await ann.ok("club_rename", club=club, player=cards[0]["player"], name="碧")
    assert (await event.view())["standings"][0]["name"] == "碧"
    await ann.ok("club_delete", club=club)
    assert refusal(await event.ask("", await open_wire(nodes[1])))[1] == "unknown_tournament"


async def test_it_is_for_members_and_a_sheltered_child_enters_no_other(
    ann, ben, club, cards, sign_in
):
    (child,) = await sign_in(cards[0])
    own, other = await Event.create(ann, club=club, chat="text"), await Event.create(ben)
    assert (await own.view(child))["terms"]["chat"] == "phrases"
    for what in "", "join", "export", "start":
        assert refusal(await own.ask(what, ben))[1] == "members_only"
        assert refusal(await other.ask(what, child))[1] == "sheltered"
    usual = {"game": "diamond", "system": "swiss", "table_size": 2}
    assert refusal(await child.ask("tournament_create", **usual))[1] == "sheltered"
    assert refusal(await child.ask("tournament_create", club=club, **usual))[1] == "not_organiser"
    assert refusal(await ben.ask("tournament_create", club=club, **usual))[1] == "members_only"


async def test_a_child_among_strangers_gives_no_class_name_and_reads_no_free_text(
    ann, ben, sign_in
):
    club = await new_club(ann, strangers=True)
    (child,) = await sign_in(*await add_cards(ann, club, "山田あおい"))
    event = await Event.create(ben, [child])
    await event.ok("announce", text="Welcome")
    assert "山田" not in str(await event.view())
    assert (await event.view(child, follow=True))["announcement"] is None
    assert (await event.view(ann))["announcement"]["text"] == "Welcome"


async def test_a_club_too_large_for_a_round_robin_is_told_so(ann, club):
    await add_cards(ann, club, *(f"Pupil {number}" for number in range(41)))
    fields = {"game": "diamond", "table_size": 2, "club": club}
    reply = await ann.ask("tournament_create", system="round_robin", **fields)
    assert refusal(reply) == ("not_allowed", "tournament_full")
    await ann.ok("tournament_create", system="swiss", **fields)


async def test_two_of_whom_one_has_blocked_the_other_are_not_seated_together(ann, ben):
    await ben.ok("block", player=ann.player)
    event = await Event.create(ann, [ann, ben])
    tables = (await event.start())["tables"]
    assert {frozenset(table["players"]) for table in tables} == {
        frozenset((wire.player, None)) for wire in (ann, ben)
    }


@pytest.mark.parametrize("in_a_club", [False, True])
async def test_results_follow_a_player_who_is_linked_to_another(
    ann, ben, club, nodes, open_wire, in_a_club
):
    phone, laptop = [await open_wire(nodes[0], name="Cat") for _ in range(2)]
    for wire in (phone, ben) if in_a_club else ():
        await admit(ann, club, wire)
    event = await Event.create(ann, [phone, ben], rounds=2, **{"club": club} if in_a_club else {})
    await until_here(event, 2)
    await event.start()
    await event.play_round()

    await open_wire(nodes[1], token=phone.token, link=(await laptop.ok("link"))["code"])
    assert column(await event.view(), "points") == {laptop.player: 2, ben.player: 0}
    assert seated(await event.start(2)) == ids(laptop, ben)


async def test_one_who_entered_twice_before_linking_is_seated_once(ann, ben, nodes, open_wire):
    phone = await open_wire(nodes[0])
    event = await Event.create(ann, [ann, ben, phone])
    await open_wire(nodes[1], token=phone.token, link=(await ben.ok("link"))["code"])
    assert [set(table["players"]) for table in (await event.start())["tables"]] == [ids(ann, ben)]
