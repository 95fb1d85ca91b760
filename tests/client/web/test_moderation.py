"""The host's lock, chat and removals, and what any player can do about another."""

import pytest
from playwright.async_api import expect

from hopstar_protocol.errors import Refusal
from tests.client.web.person import in_browser
from tests.client.web.players import archived, beat
from tests.support.waiting import eventually

pytestmark = in_browser


async def test_a_player_is_removed_in_play_and_nothing_leads_back(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open")
    ben = await visit(f"/r/{code}")
    await ben.button("Take a seat").click()
    await ann.play("n1-l6")
    await ben.may_move()
    await ben.button("Menu").click()

    await ann.button("Block or report Yellow").click()
    await ann.button("Remove").click()
    await expect(ann.dialog).to_contain_text("A CPU takes their seat")
    await expect(ann.page.get_by_label("Lock the table too")).to_be_checked()
    await ann.is_accessible()
    await ann.dialog.locator(".danger").click()
    await expect(ann.seats.nth(1)).to_contain_text("CPU")
    await expect(ann.page.locator(".audience")).to_have_text("Locked · 0")

    page = ben.page
    await expect(page.locator("h1")).to_have_text("The host has removed you from this table.")
    await expect(page.locator("dialog, main input")).to_have_count(0)
    await page.reload()
    await expect(page.locator("h1")).to_have_text("The host has removed you from this table.")
    await ben.go("/#/help")
    await expect(page.locator(".reminder")).to_have_count(0)
    await ben.go("/")
    await expect(page.locator(".continue")).to_be_hidden()
    assert await page.evaluate("localStorage['hopstar.v1.games']") == "[]"

    ben_again = await visit(f"/r/{code}", locale="ja")
    await expect(ben_again.page.locator("h1")).to_contain_text("かぎがかかっています")
    await ben_again.is_accessible()


async def test_somebody_removed_while_on_another_page_loses_the_bar(visit, connect):
    room = await (await connect()).create("diamond", ["me", "open"])
    ben = await visit(f"/r/{room.code}")
    await ben.button("Take a seat").click()
    await ben.button("Rules").click()
    await ben.dialog.get_by_role("link").click()
    await expect(ben.page.locator(".reminder")).to_be_visible()
    await room.remove(room.state.seats[1].player)
    await expect(ben.page.locator(".reminder")).to_have_count(0)
    assert await ben.page.evaluate("localStorage['hopstar.v1.games']") == "[]"


async def test_the_host_sees_spectators_come_and_removes_one_without_locking(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open")
    await (await connect(name="Ben")).join(code)
    await ann.choose("Who is here")
    await expect(ann.dialog).to_contain_text("Nobody else is watching.")
    cat = await connect(name="<b>Cat</b>")
    await cat.watch(code)
    await expect(ann.page.locator(".person-name")).to_have_text(["Ben", "<b>Cat</b>"])
    await ann.is_accessible()

    await ann.page.get_by_role("group", name="Cat").get_by_text("Remove").click()
    await ann.page.get_by_label("Lock the table too").uncheck()
    await ann.page.click("dialog .danger")
    await expect(ann.page.locator(".person-name")).to_have_text(["Ben"])
    with pytest.raises(Refusal, match="removed"):
        await cat.watch(code)
    assert not (await (await connect()).watch(code)).state.settings.locked


async def test_a_lock_is_seen_by_all_and_takes_the_place_of_the_invitation(visit):
    ann = await visit()
    ben = await visit(f"/r/{await ann.create('me', 'open', 'open')}")
    await ben.button("Take a seat").click()
    await ann.choose("Room settings")
    await ann.page.click("#room-locked-true")
    await ann.button("Close").click()
    await expect(ben.page.locator(".audience")).to_have_text("Locked · 0")
    await expect(ben.page.locator(".table-top")).to_contain_text("The table is locked")
    await expect(ben.button("Unlock it")).to_be_hidden()
    await ben.page.reload()
    await expect(ben.seats.nth(1)).to_contain_text("You")
    await ann.button("Unlock it").click()
    await expect(ben.button("Copy link")).to_be_visible()
    await expect(ben.page.locator(".audience")).to_have_text("0 watching")


async def test_chat_is_switched_off_and_on_again(visit):
    ann = await visit()
    ben = await visit(f"/r/{await ann.create('me', 'open')}")
    await ben.button("Take a seat").click()
    await ben.button("Chat").click()
    await ann.choose("Room settings")
    await ann.page.click("#room-chat-off")
    await expect(ben.dialog).to_contain_text("Chat is off.")
    await expect(ben.page.locator(".chat-composer :is(input, button):visible")).to_have_count(0)
    await ben.button("Close").click()
    await expect(ben.button("Chat")).to_be_hidden()
    await ann.page.click("#room-chat-phrases")
    await expect(ben.button("Chat")).to_be_visible()


async def test_a_screened_line_stays_in_the_box(visit, connect):
    room = await (await connect()).create("diamond", ["me", "open"], public=True, chat="text")
    ben = await visit(f"/r/{room.code}")
    await ben.button("Take a seat").click()
    await ben.button("Chat").click()
    box = ben.page.get_by_label("Write a message")
    await box.fill("call me 090-1234-5678")
    await box.press("Enter")
    await expect(ben.dialog.get_by_role("alert")).to_contain_text("To stay safe")
    await expect(box).to_have_value("call me 090-1234-5678")
    await box.fill("good luck")
    await box.press("Enter")
    await room.wait_for(lambda: room.chat)
    assert [line.text for line in room.chat] == ["good luck"]
    await room.resign()


async def test_a_tap_on_a_line_blocks_its_speaker_whose_lines_vanish(visit, connect):
    room = await (await connect(name="Ann")).create("diamond", ["me", "open"])
    ben = await visit(f"/r/{room.code}")
    await ben.button("Take a seat").click()
    await room.say("boo")
    await ben.page.click(".action[data-icon=chat]")
    await ben.button("Thanks!").click()
    await ben.page.click(".action[data-icon=chat]")
    await ben.is_accessible()
    await ben.button("Ann boo").click()
    await expect(ben.button("Report this message")).to_be_visible()
    await expect(ben.button("Remove")).to_have_count(0)
    await ben.button("Block").click()
    await expect(ben.page.locator(".chat-log p")).to_have_text(["Yellow Thanks!"])
    await ben.button("Close").click()
    await ben.button("Settings").click()
    await expect(ben.dialog.get_by_role("link", name="Blocked players")).to_be_visible()


async def test_history_offers_no_invitation_to_somebody_blocked(visit, connect):
    ann = await visit()
    me, ben, cat = (
        await connect(token=await ann.token()),
        await connect(),
        await connect(name="Cat"),
    )
    for other in ben, cat:
        await beat(me, other)
    await archived(me, 2)
    await ann.page.evaluate(
        "async (player) => (await import('/net/session.js')).connection.request('block', {player})",
        ben.player,
    )
    await eventually(lambda: ann.page.evaluate("localStorage['hopstar.v1.access']"))
    await ann.follow("My games")
    await expect(ann.page.locator(".opponents .button")).to_have_count(1)
    await expect(ann.page.locator(".opponents li:has(.button) bdi")).to_have_text("Cat")


async def test_a_name_hidden_among_strangers_is_told_once_and_can_be_changed(visit, connect):
    room = await (await connect()).create("diamond", ["me", "open"], public=True)
    ben = await visit()
    await ben.rename("090-1234-5678")
    await ben.go(f"/r/{room.code}")
    await ben.button("Take a seat").click()
    await expect(ben.question).to_have_text("Your name isn't shown to strangers.")
    await ben.button("OK").click()
    await ben.page.reload()
    await ben.button("Chat").wait_for()
    await expect(ben.question).to_have_count(0)

    await ben.rename("080-1234-5678")
    await ben.button("Change it").click()
    await ben.dialog.get_by_role("textbox").fill("Ben")
    await ben.button("Done").click()
    await room.wait_for(lambda: room.state.seats[1].name == "Ben")
    await expect(ben.question).to_have_count(0)
    await room.resign()
