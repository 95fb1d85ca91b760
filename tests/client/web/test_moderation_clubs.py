"""A club's tables, and the first page of its members."""

import re

from playwright.async_api import expect

from tests.client.web.moderating import TITLE, as_player, has_menu
from tests.client.web.person import in_browser

pytestmark = in_browser


async def begin(first, second):
    code = (await first.ok("create", game="diamond", seats=["me", "open"]))["room"]
    await second.ok("join", room=code)
    return code


async def test_a_carded_child_has_the_club_first_and_nothing_that_leads_to_strangers(
    visit, classroom
):
    hana = await visit(before=as_player(await classroom.pupil("はな")))
    page = hana.page
    await expect(page.locator(".home-ways .way").first).to_have_text(TITLE)
    await expect(page.locator(".home-more a")).to_have_count(4)
    await expect(page.locator("[href$=lobby], [href$=match]")).to_have_count(0)
    await hana.is_accessible()
    await hana.button("Settings").click()
    await expect(hana.dialog).to_contain_text(f"You are はな of {TITLE}.")
    await expect(hana.dialog.get_by_role("textbox")).to_have_count(0)
    await hana.button("Done").click()

    await hana.follow("Play with friends")
    await page.click(".setup-settings summary")
    await expect(page.locator("#public-true, #chat-text")).to_have_count(0)
    await hana.button("Open the table").click()
    await expect(page.locator(".table-top h2")).to_have_text("Waiting for somebody from the club")
    await expect(hana.seats.first).to_contain_text("はな")
    await expect(hana.button("Change your name")).to_have_count(0)
    await expect(page.locator(".club-way")).to_have_attribute("href", f"/#/club/{classroom.club}")
    await has_menu(
        hana,
        *("Rotate the board", "Arrange the seats", "Room settings", "Who is here"),
        "Give up your seat",
    )
    await hana.choose("Room settings")
    await expect(page.locator("#room-chat-phrases")).to_be_checked()
    await expect(page.locator("#room-public-true, #room-chat-text")).to_have_count(0)

    outsider = await visit(f"/r/{hana.code}")
    await expect(outsider.page.locator("h1")).to_have_text("This is for the club's members only.")
    await hana.go("/#/lobby")
    await expect(page.locator("h1")).to_have_text("Your club plays only with its own members.")
    await classroom.configure(strangers=True)
    await expect(page.locator(".lobby")).to_be_visible()


async def test_the_set_up_challenges_a_member_in_any_game(visit, classroom):
    ken = await classroom.pupil("けん")
    address = f"/#/new/club/{classroom.club}/{ken.player}"
    teacher = await visit(address, before=as_player(classroom.teacher))
    await expect(teacher.page.locator("h1")).to_have_text("New game with けん")
    await teacher.follow("Change")
    await teacher.page.click("[href*='new/nim357']")
    await teacher.page.check("#pace-slow")
    await teacher.page.reload()
    await expect(teacher.page.locator("#pace-slow")).to_be_checked()
    await teacher.button("Ask them to play").click()
    await expect(teacher.page.locator(".table-top")).to_contain_text("Waiting for けん to accept")

    pupil = await visit(f"/r/{teacher.code}", before=as_player(ken))
    await expect(pupil.page.locator("h1")).to_have_text("3-5-7")
    await pupil.button("Decline").click()
    await expect(pupil.page).to_have_url(re.compile(f"/#/club/{classroom.club}$"))

    outsider = await visit(address)
    await expect(outsider.page.locator("h1")).to_have_text("This is for the club's members only.")


async def test_an_organiser_speaks_with_chat_off_and_ends_the_game(visit, classroom):
    wires = await classroom.pupil("はな"), await classroom.pupil("けん")
    code = await begin(*wires)
    hana = await visit(f"/r/{code}", before=as_player(wires[0]))
    await hana.button("Chat").click()
    await hana.button("Mute").click()
    await hana.button("Close").click()
    await classroom.configure(chat="off")
    await expect(hana.button("Chat")).to_be_hidden()
    await hana.button("Rules").click()

    teacher = await visit(f"/r/{code}", before=as_player(classroom.teacher))
    await teacher.button("Chat").click()
    await teacher.page.get_by_label("Write a message").fill("Five more minutes")
    await teacher.button("Send").click()
    banner = hana.page.locator(".banner")
    await expect(hana.dialog.locator(".banner")).to_contain_text("Five more minutes")
    await expect(teacher.page.locator(".banner")).to_be_hidden()
    await hana.page.reload()
    await expect(banner).to_be_in_viewport()
    await hana.is_accessible()
    await hana.play("n1-l6")
    await hana.button("OK").click()
    await expect(banner).to_be_hidden()
    await hana.page.reload()
    await expect(hana.button("Chat")).to_be_visible()
    await expect(banner).to_be_hidden()

    await teacher.button("Close").click()
    await teacher.choose("End the game as it stands")
    await teacher.button("End the game").click()
    await expect(hana.result).to_contain_text("The organiser ended the game as it stood.")
    again = hana.result.get_by_role("link", name="New game")
    await expect(again).to_have_attribute("href", f"/#/new/diamond/club/{classroom.club}")
    await hana.follow("Replay")
    await hana.page.keyboard.press("End")
    await expect(hana.page.locator("main")).to_contain_text("The organiser ended the game")


async def test_somebody_who_loses_their_membership_is_shown_out(visit, classroom):
    wires = await classroom.pupil("はな"), await classroom.pupil("けん")
    code = await begin(*wires)
    await classroom.configure(joining="open")
    parent = await visit()
    office = (await classroom.teacher.ok("club", club=classroom.club))["view"]["office"]
    player = await parent.page.evaluate(
        """async (key) => {
            const { connection } = await import("/net/session.js");
            await connection.request("club_join", { key, name: "Mum" });
            return connection.greeting.player;
        }""",
        office["key"],
    )
    await expect(parent.page.locator(".home-own")).to_have_text(TITLE)
    await expect(parent.page.locator(".home-ways .way").first).to_contain_text("Play the CPU")
    await parent.go(f"/r/{code}")
    await classroom.teacher.ok("club_remove", club=classroom.club, player=player)
    await expect(parent.page.locator("h1")).to_have_text("This is for the club's members only.")
    await parent.follow("First page")
    await expect(parent.page.locator(".home-own")).to_have_count(0)
