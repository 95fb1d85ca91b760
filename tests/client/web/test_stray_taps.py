"""Taps that miss, or come twice."""

from playwright.async_api import expect

from tests.client.web.boards import SMALL_PHONE, Board, dragonchess
from tests.client.web.person import in_browser, script

pytestmark = in_browser

NOTE_AUDIO = """
    localStorage["hopstar.v1.sound"] = "true";
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
"""


async def centre_of(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_a_second_tap_on_undo_neither_withdraws_it_nor_takes_back_more(visit, connect):
    ann = await visit(**SMALL_PHONE)
    await ann.page.clock.install()
    room = await (await connect()).join(await ann.create("me", "open"))
    await ann.play("n1-l6")
    await expect(ann.button("Undo")).to_be_enabled()
    await ann.button("Chat").wait_for()
    await ann.page.clock.pause_at(await ann.page.evaluate("Date.now() / 1000 + 1"))
    spot = await centre_of(ann.button("Undo"))
    await ann.page.mouse.click(*spot)
    await ann.button("Withdraw").wait_for()
    await ann.page.mouse.click(*spot)
    await room.wait_for(lambda: room.state.offer)
    await room.answer(True)
    await room.wait_for(lambda: room.state.ply == 0)

    await ann.create("me", "me")
    await ann.play("n1-l6")
    await ann.play((await (await (await connect()).watch(ann.code)).legal()).moves[0])
    await expect(ann.headline).to_have_text("Red to move")
    await ann.button("Undo").click()
    await expect(ann.headline).to_have_text("Yellow to move")
    await expect(ann.button("Undo")).to_be_disabled()
    await ann.page.clock.resume()
    await expect(ann.button("Undo")).to_be_enabled()


async def test_a_double_tap_does_not_press_what_the_first_tap_brought_up(visit):
    ann = await visit(**SMALL_PHONE)
    await ann.create("me", "cpu:easy")
    await ann.page.mouse.dblclick(*await centre_of(ann.button("Menu")))
    await expect(ann.dialog).to_have_attribute("aria-label", "Menu")
    await ann.button("Close").click()
    await ann.page.mouse.dblclick(*await centre_of(ann.button("Settings")))
    await expect(ann.dialog).to_have_attribute("aria-label", "Settings")


async def test_a_tap_on_an_unreachable_hole_leaves_the_path_and_its_button(visit):
    ann = await visit()
    await ann.create("me", "me")
    await ann.may_move()
    await ann.tap("n1", "l6", "h5")
    await expect(ann.prompt).to_have_class("warning")
    await ann.button("Move").click()
    await expect(ann.piece("l6")).to_be_visible()

    await ann.follow("How to play")
    await ann.button("Try it").click()
    await ann.may_move()
    await ann.tap("g4", "f5", "h7")
    await expect(ann.prompt).to_have_class("warning")
    await ann.button("Move").click()
    await expect(ann.prompt).to_have_text("That's it!")


async def test_a_second_tap_on_a_small_board_means_the_square_of_the_first(visit):
    phone = Board(await visit(**SMALL_PHONE), touch=True)
    await phone.start("dragonchess", dragonchess(K="2h1", M="2f5", k="2a8", w="2a7"))
    await phone.tap("2f5")
    spot = await phone.point("3f5")
    await phone.press(*spot)
    await expect(phone.large_level).to_have_attribute("data-level", "3")
    await phone.press(*spot)
    await phone.has("3f5", "M")


async def test_a_drag_alone_unlocks_the_sound(visit):
    ann = await visit(before=script(NOTE_AUDIO), **SMALL_PHONE)
    await ann.create("me", "me")
    await ann.may_move()
    touch = await ann.page.context.new_cdp_session(ann.page)
    for phase, holes in (("Start", ["n1"]), ("Move", ["l6"]), ("End", [])):
        points = [dict(zip("xy", await ann.point(hole), strict=True)) for hole in holes]
        event = {"type": f"touch{phase}", "touchPoints": points}
        await touch.send("Input.dispatchTouchEvent", event)
    await expect(ann.piece("l6")).to_be_visible()
    assert await ann.page.evaluate("'audio' in window")
