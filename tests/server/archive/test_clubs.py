"""A club's page, its settings, and its end."""

from tests.server.archive.clubbing import add_cards, admit, key_of, names, new_club, told, view
from tests.server.archive.playing import begin, refusal, row, win
from tests.support.turns import open_room


async def test_a_new_club_is_closed_and_keeps_its_children_from_strangers(ann):
    club = await new_club(ann)
    page = await view(ann, club)
    assert (page["title"], page["chat"], page["strangers"]) == ("3年2組", "phrases", False)
    assert page["office"]["joining"] == "closed"
    assert [(one["name"], one["organiser"]) for one in page["members"]] == [("Ann", True)]
    assert (await ann.until("access"))["access"]["organises"] == [club]


async def test_a_repeated_request_makes_one_club(ann):
    first, again = [await ann.ok("club_create", id="once", title="Family") for _ in range(2)]
    assert first == again
    assert len((await ann.hello(token=ann.token))["access"]["clubs"]) == 1


async def test_a_stranger_cannot_tell_a_club_from_a_wrong_code(ann, ben):
    for club in await new_club(ann), "2222222222", "":
        assert refusal(await ben.ask("club", club=club)) == ("not_allowed", "members_only")


async def test_a_title_may_name_a_school_but_may_not_be_abuse_or_blank(ann):
    await new_club(ann, "さくら小学校 3年2組")
    assert refusal(await ann.ask("club_create", title="fuck you")) == ("not_allowed", "abuse")
    assert "`title`" in (await ann.ask("club_create", title="　 "))["message"]


async def test_followers_see_who_comes_and_only_organisers_see_the_key(ann, ben, nodes, open_wire):
    club = await new_club(ann)
    await admit(ann, club, ben)
    for wire in ann, ben:
        await wire.ok("club", club=club, follow=True)
    (card,) = await add_cards(ann, club, "さくら")
    child = await open_wire(nodes[1], link=card["code"])
    theirs, hers = [await told(w, lambda page: child.player in page["here"]) for w in (ben, ann)]
    assert theirs["office"] is None
    assert hers["office"]["key"] == await key_of(ann, club)
    assert card["code"] not in str(ben.received)
    await child.close()
    await told(ann, lambda page: page["here"] == [ann.player, ben.player])


async def test_the_table_counts_the_clubs_games_between_people(ann, ben):
    club = await new_club(ann)
    await admit(ann, club, ben)
    await ann.ok("club", club=club, follow=True)
    await win(ben, ann)
    against_cpu = await open_room(ann, "me", "cpu:easy", club=club)
    await ann.ok("resign", room=against_cpu)
    await row(ann, against_cpu, status="ended")
    won, going = await win(ann, ben, club=club), await begin(ann, ben, club=club)
    await ann.ok("club_rename", club=club, player=ben.player, name="Benny")

    def is_current(page):
        playing = [game["room"] for game in page["tables"] if game["status"] == "playing"]
        return playing == [going] and "Benny" in names(page["members"])

    page = await told(ann, is_current)
    assert [(m["games"], m["wins"], m["losses"]) for m in page["members"]] == [(1, 1, 0), (1, 0, 1)]
    assert [(game["room"], names(game["seats"])) for game in page["results"]] == [
        (won, ["Ann", "Benny"])
    ]


async def test_a_challenge_shows_on_the_page(ann, ben):
    club = await new_club(ann)
    await admit(ann, club, ben)
    await ben.ok("club", club=club, follow=True)
    room = await open_room(ann, "me", f"player:{ben.player}", club=club)
    (table,) = (await told(ben, lambda page: page["tables"]))["tables"]
    assert (table["room"], table["status"]) == (room, "waiting")
    assert (table["seats"][1]["kind"], table["seats"][1]["player"]) == ("open", ben.player)


async def test_a_setting_reaches_a_child_who_is_connected(ann, nodes, open_wire):
    club = await new_club(ann)
    (card,) = await add_cards(ann, club, "さくら")
    child = await open_wire(nodes[1], link=card["code"])
    assert refusal(await child.ask("lobby", page=0)) == ("not_allowed", "sheltered")
    await ann.ok("club_configure", club=club, strangers=True, chat="off")
    assert (await child.until("access"))["access"]["clubs"][0]["chat"] == "off"
    await child.ok("lobby", page=0)


async def test_deleting_a_club_erases_its_children_and_frees_the_rest(ann, ben, nodes, open_wire):
    club = await new_club(ann)
    await admit(ann, club, ben)
    (card,) = await add_cards(ann, club, "さくら")
    child = await open_wire(nodes[1], link=card["code"])
    assert refusal(await ben.ask("club_delete", club=club)) == ("not_allowed", "not_organiser")
    await ann.ok("club_delete", club=club)
    for wire in ann, ben, child:
        assert await wire.closed() == 1008
        back = await open_wire(nodes[1], token=wire.token)
        assert "access" not in back.received[0] or back.received[0]["access"] is None
        assert (back.player == wire.player) == (wire is not child)
    assert refusal(await back.ask("hello", link=card["code"])) == ("not_allowed", "bad_link")
    await back.ok("club_delete", club=club)


async def test_a_code_with_a_nul_is_only_wrong(ann):
    replies = [
        await ann.ask("club", club="A\0"),
        await ann.ask("club_look", key="A\0"),
        await ann.ask("redeem", code="A\0"),
    ]
    assert [reply.get("reason") for reply in replies] == [
        "members_only",
        "bad_key",
        "bad_invitation",
    ]
