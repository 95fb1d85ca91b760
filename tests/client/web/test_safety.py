"""Blocking, reporting and feedback as a player meets them, and the operator's page."""

import asyncio

import pytest
from playwright.async_api import expect

from hopstar_server.version import VERSION
from tests.client.web.person import in_browser
from tests.client.web.players import answering, archived, beat, player_of
from tests.client.web.test_small_screens import DIALOG, Walk
from tests.support.operator import Desk, new_secret
from tests.support.server import ServerProcess
from tests.support.turns import open_room
from tests.support.waiting import eventually
from tests.support.wire import Wire

pytestmark = in_browser

MARKUP = "<img src=x>{name}</b>"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
LAST_ROW = "dialog .row:last-child .button"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("operated")


@pytest.fixture(scope="module")
def server(folder):
    """Not the shared one, as these tests change what a whole server allows."""
    with ServerProcess("--data", folder, "--no-rate-limits", "--cpu-workers=1") as node:
        yield node


@pytest.fixture(scope="module")
def desk(server, folder):
    return Desk(server, new_secret("--data", folder))


def excuse_refusals(person):
    """Chromium itself reports each response of 400 or more."""
    person.errors[:] = [error for error in person.errors if "a status of 40" not in error]


async def rude_company(ann, connect):
    """Ann's chat is open, with a line from the client that is returned."""
    rude = await connect(name=MARKUP)
    room = await rude.join(await ann.create("me", "open"))
    await room.say(f"You lose {MARKUP}")
    await ann.page.click(".action[data-icon=chat]")
    return rude, room


async def open_tab(operator, tab):
    button = operator.page.locator(f".operator-tabs [value={tab}]")
    await button.click()
    await expect(button).to_have_attribute("aria-pressed", "true")


async def test_a_child_reports_and_blocks_and_the_operator_bans(visit, connect, desk):
    ann = await visit(locale="ja")
    rude, room = await rude_company(ann, connect)
    await ann.page.click(".chat-log button")
    await ann.button("この発言を報告する").click()
    await ann.page.get_by_label("いやなことを言われた").check()
    await ann.page.get_by_label("くわしく").fill(f"{MARKUP}\tこわい")
    await ann.is_accessible()
    await ann.button("おくる").click()
    await expect(ann.dialog.last).to_contain_text("おうちの人や先生に話してください")
    await ann.button("ブロックする").click()
    await expect(ann.toasts).to_contain_text(f"{MARKUP}をブロックしました。")

    operator = await visit(f"/#/operator/{desk.secret}")
    assert desk.secret not in operator.page.url
    report = operator.page.locator(".operator-report").first
    await expect(report.locator("h2")).to_have_text("Mean or rude")
    await expect(report.locator("mark")).to_have_text(f"You lose {MARKUP}")
    await expect(report.locator("q")).to_have_text(f"{MARKUP} こわい")
    await expect(report).to_contain_text(f"Hopstar {VERSION} · /r/{room.code} · ja · 390x844")
    await expect(operator.page.locator("main img")).to_have_count(0)
    await operator.is_accessible()

    await report.get_by_role("button", name="Close the room").click()
    await operator.dialog.get_by_label("Reason").fill("Bullying")
    await operator.page.keyboard.press("Enter")
    await ann.result.wait_for(state="attached")
    await report.get_by_role("button", name="Ban").click()
    await operator.dialog.get_by_label("Reason").fill(MARKUP)
    await operator.dialog.get_by_label("For good").check()
    await operator.dialog.get_by_role("button", name="Ban").click()
    await expect(operator.dialog).to_have_count(0)
    await report.get_by_role("button", name="Mark as dealt with").click()
    await operator.page.get_by_label("Dealt with").check()
    await expect(report.get_by_role("button", name="Open again")).to_be_visible()

    await open_tab(operator, "players")
    await operator.page.get_by_label("Name, id, or room code").fill(rude.player)
    await operator.button("Find").click()
    await expect(operator.page.get_by_text("Reported by 1 · Banned")).to_be_visible()
    await operator.button("Lift").click()
    await expect(operator.page.get_by_text("Nobody is banned.")).to_be_visible()
    await open_tab(operator, "trail")
    await operator.page.reload()
    deeds = "Lifted", "Dealt with", f"Banned {rude.player} (For good)", "Closed the room"
    await expect(operator.page.locator(".operator-list li")).to_contain_text(deeds)

    await ann.go("/#/blocked")
    await ann.button(f"{MARKUP}のブロックをやめる").click()
    await expect(ann.page.locator("main")).to_contain_text("ブロックしている人はいません。")


async def test_a_problem_is_sent_with_its_game(visit, desk):
    ann = await visit()
    room = await ann.create("me", "me")
    await ann.button("Report a problem").click()
    await ann.page.get_by_label("What went wrong?").fill("The piece\nwon't move")
    await ann.button("Send").click()
    await expect(ann.toasts).to_contain_text("Sent. Thank you!")
    account = (await desk.latest_report())["account"]
    assert (account["text"], account["scene"]["room"]) == ("The piece\nwon't move", room)
    assert "Chrome" in account["browser"]


async def test_somebody_put_out_of_a_room_can_report_it(visit, server, desk):
    async with await Wire.open(server.ws_url) as host:
        await host.hello(name="Host")
        room = await open_room(host)
        ann = await visit(f"/r/{room}")
        await host.ok("remove", room=room, player=await player_of(ann))
    await ann.page.locator(".error-page").wait_for()
    await ann.page.locator("footer").get_by_text("Report a problem").click()
    await ann.button("Send").click()
    await expect(ann.toasts).to_contain_text("Sent.")
    assert (await desk.latest_report())["account"]["scene"]["seats"][0]["name"] == "Host"


async def test_a_problem_that_the_server_cannot_take_is_copied(visit):
    down = {"type": "error", "code": "unavailable", "reason": "archive_down", "message": "Down."}
    without_reports = answering(lambda request: request["type"] == "report" and down)
    ann = await visit(before=without_reports, permissions=CLIPBOARD)
    await ann.create("me", "me")
    await ann.play("n1-l6")
    await ann.button("Report a problem").click()
    await ann.page.get_by_label("What went wrong?").fill("It is stuck")
    await ann.button("Send").click()
    await expect(ann.page.get_by_text("Copied.")).to_be_visible()
    report = await ann.page.evaluate("navigator.clipboard.readText()")
    for part in ("It is stuck", f"Hopstar {VERSION}", "Chrome", "n1-l6"):
        assert part in report
    assert await ann.token() not in report


async def test_a_game_after_the_third_ends_with_a_question_of_one_tap(visit, connect, desk):
    ann = await visit(locale="ja")
    await ann.create("me", "me")
    herself, ben = await connect(token=await ann.token()), await connect()
    for _ in range(3):
        await beat(herself, ben)
    await archived(herself, 3)
    await (await ben.join(await ann.create("me", "open"))).resign()

    walk = Walk(ann)
    await walk.finds("question", ".safety-feedback button")
    await ann.button("たのしい").click()
    await expect(ann.page.locator(".safety-feedback")).to_have_text("ありがとう！")
    assert not walk.faults, "\n".join(walk.faults)
    operator = await visit(f"/#/operator/{desk.secret}")
    await open_tab(operator, "feedback")
    await expect(operator.page.locator(".operator-bar")).to_have_text(
        ["Fun1", "So-so0", "Not fun0"]
    )


async def test_an_invitation_opens_a_closed_server_to_one_guest(visit, desk):
    operator = await visit(f"/#/operator/{desk.secret}")
    await open_tab(operator, "settings")
    await operator.page.get_by_label("Invitation only").check()
    await operator.page.get_by_label("Who it is for").fill(MARKUP)
    await operator.button("Make a link").click()
    link = await operator.dialog.get_by_role("textbox").input_value()
    await operator.page.keyboard.press("Escape")

    guest = await visit(link)
    assert link[-16:] not in guest.page.url
    await guest.page.reload()
    await guest.follow("Let's play")
    await guest.create("me", "me")
    await expect((await visit(link)).page.locator("h1")).to_contain_text("ask for a new link")

    await operator.page.reload()
    await expect(operator.page.locator(".operator-list")).to_contain_text(f"{MARKUP}Used by 1 of 1")
    await operator.is_accessible()
    await operator.button("Revoke").click()
    await operator.dialog.get_by_role("button", name="Revoke").click()
    await expect(operator.page.locator(".operator-list")).to_have_count(0)
    await operator.page.get_by_label("Invitation only").uncheck()

    async def is_open():
        return not (await desk.ok("settings"))["invitation_only"]

    await eventually(is_open)


async def test_pasted_words_outlast_a_mistake_a_reload_and_another_tab(visit, desk):
    operator = await visit(f"/#/operator/{desk.secret}")
    await open_tab(operator, "settings")
    box, outcome = operator.page.locator("textarea"), operator.page.locator("main form p")
    save = operator.button("Save the words").click
    await box.fill("ぽんぽこ、noob\nx")
    await save()
    await expect(outcome).to_contain_text("line 2 has a single letter")
    await box.fill("ぽんぽこ、noob")
    await desk.ok("words", shown=[], text="elsewhere")
    await operator.page.reload()
    await save()
    await expect(outcome).to_contain_text("changed elsewhere")
    await save()
    await expect(outcome).to_have_text("Saved: 3 words.")
    await expect(box).to_have_value("ぽんぽこ\nnoob\nelsewhere")
    excuse_refusals(operator)


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_the_smallest_phones_reach_every_action(visit, connect, desk, language):
    walk = Walk(await visit(locale=language))
    page = walk.page
    await rude_company(walk.person, connect)
    await page.click(".chat-log button")
    await walk.finds("about", LAST_ROW)
    await page.locator(LAST_ROW).last.click()
    await walk.finds("what happened", "dialog:last-of-type > .stack > .primary")
    await page.locator("dialog .primary").last.click()
    await page.locator(".safety-advice").wait_for()
    await walk.finds("thanks", LAST_ROW)
    await page.locator(LAST_ROW).first.click()
    await page.locator(".safety-advice").wait_for(state="detached")
    await walk.go("/#/blocked")
    await walk.finds("blocked", ".blocked .button")
    await walk.opens("problem", "footer button", "dialog .primary")
    await walk.go(f"/#/invitation/{await desk.ok('invite', label='Grandpa', places=1)}")
    await walk.finds("welcome", ".welcome .primary")

    await walk.go("/#/operator")
    await walk.finds("sign in", ".operator .primary")
    await walk.go(f"/#/operator/{desk.secret}")
    await page.locator(".operator-report summary").first.click()
    await page.locator(".operator-report .button").first.click()
    await walk.finds("ban", DIALOG, "dialog .danger")
    await page.keyboard.press("Escape")
    for tab in "reports", "players", "feedback", "settings", "trail":
        await open_tab(walk.person, tab)
        await walk.finds(tab, ".operator-tabs button")
    assert not walk.faults, "\n".join(walk.faults)


async def test_a_new_secret_signs_the_page_out_and_can_be_pasted(visit, desk, folder):
    operator = await visit(f"/#/operator/{desk.secret}")
    await operator.page.locator(".operator-counts").wait_for()
    desk.secret = await asyncio.to_thread(new_secret, "--data", folder)
    await expect(operator.page.locator("main")).to_contain_text("replaced by a newer one")
    link = f" https://play.example/#/operator/{desk.secret} "
    await operator.page.get_by_label("The operator's link").fill(link)
    await operator.button("Open").click()
    await operator.button("Sign out").click()
    await operator.page.reload()
    await expect(operator.page.get_by_label("The operator's link")).to_be_visible()
    assert desk.secret not in await operator.page.evaluate("JSON.stringify(localStorage)")
    excuse_refusals(operator)
