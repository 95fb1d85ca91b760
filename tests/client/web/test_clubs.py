"""A club's page, its joining link and its settings."""

import re

from playwright.async_api import expect

from tests.client.web.moderating import TITLE, as_player
from tests.client.web.person import in_browser
from tests.server.archive.clubbing import key_of

pytestmark = in_browser


def section(person, title):
    heading = person.page.get_by_role("heading", name=title)
    return person.page.locator("section").filter(has=heading)


async def test_members_see_who_is_here_challenge_each_other_and_follow_the_game(visit, classroom):
    address = f"/#/club/{classroom.club}"
    hana = await visit(address, before=as_player(await classroom.pupil("はな")))
    ken = await visit(address, before=as_player(await classroom.pupil("けん")))
    teacher = await visit(address, before=as_player(classroom.teacher))
    await expect(hana.page.locator(".club-here bdi")).to_have_text(["Sensei", "けん"])

    await hana.button("けん Play").click()
    await section(ken, "はな wants to play with you!").get_by_text("Not now").click()
    await expect(ken.page.locator(".club-challenges")).to_have_count(0)
    await hana.page.click(".club-way")
    await hana.button("けん Play").click()
    await section(ken, "はな wants to play with you!").locator(".primary").click()
    for child in hana, ken:
        await expect(child.headline).to_have_text(re.compile("Your turn|to move"))

    board = teacher.page.locator(".club-boards li")
    await expect(board).to_contain_text(re.compile("はな vs けん|けん vs はな"))
    await expect(board.locator("[data-piece]").first).to_be_visible()
    await expect(teacher.page.locator(".club-here small")).to_have_text(["In a game"] * 2)
    await teacher.is_accessible()
    await ken.page.click(".club-way")
    await section(ken, "Your games").get_by_text("Go back").click()
    await ken.choose("Resign")
    await ken.dialog.locator(".row .button").last.click()
    await expect(section(teacher, "Results")).to_contain_text("はな won")
    await expect(board).to_have_count(0)
    rows = teacher.page.locator(".club-table tbody tr")
    await expect(rows).to_have_text(["はな 1100", "Sensei Organiser0000", "けん 1001"])


async def test_an_organiser_ends_a_game_that_was_left(visit, classroom):
    hana, ken = await classroom.pupil("はな"), await classroom.pupil("けん")
    room = (await hana.ok("create", game="diamond", seats=["me", "open"]))["room"]
    await ken.ok("join", room=room)
    for wire in hana, ken:
        await wire.close()
    teacher = await visit(f"/#/club/{classroom.club}", before=as_player(classroom.teacher))
    await expect(section(teacher, "Here now")).to_contain_text("Nobody else is here yet.")
    await teacher.button("End it").click()
    await teacher.dialog.get_by_role("button", name="End it").click()
    await expect(section(teacher, "Results")).to_contain_text("はな vs けん")


async def test_a_colleague_joins_by_the_link_with_approval_and_takes_over(visit, classroom):
    teacher = await visit(f"/#/club/{classroom.club}/settings", before=as_player(classroom.teacher))
    await teacher.page.check("#club-joining-approval")
    link = await teacher.page.get_by_role("textbox", name="Joining link").input_value()
    await teacher.is_accessible()
    await teacher.follow("Members")
    aide = await visit(link)
    await expect(aide.page.locator("h1")).to_have_text(TITLE)
    await aide.page.fill("#club-name", "Aide")
    await aide.button("Ask to join").click()
    await aide.page.get_by_text("Waiting for the organiser").wait_for()
    await aide.page.reload()
    await aide.page.get_by_text("Waiting for the organiser").wait_for()
    await expect(teacher.page.locator(".club-tabs b")).to_have_text("1")
    await teacher.button("Approve").click()
    await expect(aide.page.locator(".club-head p")).to_have_text("You: Aide")
    await expect(aide.page.locator(".club-tabs")).to_have_count(0)

    async def does(name, choice):
        await teacher.button(f"Edit {name}").click()
        await teacher.button(choice).click()
        await teacher.dialog.locator(".row").get_by_text(choice).click()

    await does("Sensei", "Leave the club")
    await expect(teacher.toasts).to_contain_text("A club needs an organiser.")
    await does("Aide", "Make an organiser")
    await expect(aide.page.locator(".club-tabs")).to_be_visible()
    await does("Sensei", "Make an ordinary member")
    await expect(teacher.page.locator(".club-tabs")).to_have_count(0)
    await teacher.button("Leave the club").click()
    await teacher.dialog.get_by_role("button", name="Leave the club").click()
    await expect(teacher.page.locator("h1")).to_have_text("Clubs")
    await expect(aide.page.locator(".club-table tbody tr")).to_have_count(1)


async def test_a_replaced_link_and_a_deleted_club_say_so(visit, classroom):
    address = f"/#/club/{classroom.club}"
    member = await visit(address, before=as_player(await classroom.adult("Aide")))
    key = await key_of(classroom.teacher, classroom.club)
    teacher = await visit(f"{address}/settings", before=as_player(classroom.teacher))
    await teacher.button("Replace the link").click()
    await teacher.dialog.get_by_role("button", name="Replace the link").click()
    link = teacher.page.get_by_role("textbox", name="Joining link")
    await expect(link).not_to_have_value(re.compile(key))
    late = await visit(f"/#/join/{key}")
    await expect(late.page.locator("h1")).to_contain_text("This link no longer works.")

    await teacher.button("Delete the club").click()
    await teacher.dialog.get_by_role("button", name="Delete the club").click()
    await expect(teacher.page.locator("h1")).to_have_text("Clubs")
    await expect(section(teacher, "Your clubs")).to_have_count(0)
    await expect(member.page.locator("h1")).to_have_text("This is for the club's members only.")


async def test_the_clubs_rules_reach_a_child_at_once(visit, classroom):
    hana = await visit(before=as_player(await classroom.pupil("はな")))
    ken = await classroom.pupil("けん")
    teacher = await visit(f"/#/club/{classroom.club}/settings", before=as_player(classroom.teacher))
    lobby = hana.page.locator("[href$=lobby]")
    await expect(lobby).to_have_count(0)
    await teacher.page.check("#club-strangers-true")
    await expect(lobby).to_be_visible()

    await teacher.page.check("#club-chat-text")
    await teacher.page.get_by_text("Members may type.").wait_for()
    room = await hana.create("me", "open", club=classroom.club, chat="text")
    await ken.ok("join", room=room)
    await hana.page.click(".action[data-icon=chat]")
    typing = hana.dialog.get_by_role("textbox")
    await expect(typing).to_be_visible()
    await teacher.page.check("#club-chat-phrases")
    await expect(typing).to_be_hidden()
