from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.client.web.person import in_browser
from tests.client.web.positions import BLOCKED

pytestmark = in_browser


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("ja", "dark")])
async def test_no_screen_has_a_serious_finding_or_is_wider_than_a_small_phone(
    visit, locale, scheme
):
    ann = await visit(locale=locale, color_scheme=scheme, viewport={"width": 360, "height": 640})
    page = ann.page
    await expect(page.locator("html")).to_have_attribute("data-theme", scheme)

    async def check(selector):
        await page.locator(selector).first.wait_for()
        await ann.is_accessible()

    async def check_dialog(opener):
        await opener.click()
        await check("dialog")
        await page.keyboard.press("Escape")

    await ann.create("me", "open", "open")
    await check(".qr path")
    await ann.create("me", "cpu:easy", **BLOCKED)
    await ann.may_move()
    await ann.tap("f4", "d6")
    await check(".prompt .primary:visible")
    for name in ("book", "menu"):
        await check_dialog(page.locator(f".action[data-icon={name}]"))
    await page.click(".action[data-icon=menu]")
    await check_dialog(page.locator(".menu [data-icon=flag]"))
    await page.locator(".prompt .primary:visible").click()
    await check(".result")
    await check_dialog(page.locator("header button").last)
    await check_dialog(page.locator("footer button"))
    await page.click(".brand")
    await check(".continue a")
    await page.click("a[href$='/friends']")
    await page.check("#preset-custom")
    await check(".setup-board svg")
    await page.click("footer a[href$=help]")
    await check(".lesson .offering")
    await page.click("footer a[href$=changes]")
    await check(".changes")
    await page.evaluate("import('/base/navigation.js').then((m) => m.navigate('/r/BBBBBBBBBB'))")
    await check(".error-page")


async def test_the_board_the_seats_and_the_turn_are_in_view_at_every_size(visit):
    ann = await visit()
    await ann.create("me", "me", "me")
    await ann.may_move()
    await ann.tap("n1", "l6")
    for width, height in ((360, 640), (640, 360), (844, 390), (820, 1180), (1280, 720)):
        await ann.page.set_viewport_size({"width": width, "height": height})
        for part in (".seats", ".diamond", ".prompt", ".audience"):
            await expect(ann.page.locator(part)).to_be_in_viewport(ratio=0.99)
        brand, board = [
            await ann.page.locator(p).bounding_box() for p in (".brand", ".table-board")
        ]
        assert (
            brand["x"] >= board["x"] + board["width"] or brand["y"] + brand["height"] <= board["y"]
        )
        row = (ann.prompt, ann.button("Cancel"), ann.button("Move"))
        boxes = [await part.bounding_box() for part in row]
        assert all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(boxes))
        left, right = await ann.point("i1"), await ann.point("i2")
        assert right[0] - left[0] > 22


async def test_each_seat_has_its_own_shape_and_the_theme_can_be_chosen(visit):
    ann = await visit()
    await ann.create(*["me"] * 6, options={"preset": "chinese"})
    shapes = await ann.page.locator(".piece .token-emblem").evaluate_all(
        "all => all.map((shape) => shape.getAttribute('d'))"
    )
    assert len(set(shapes)) == 6
    await ann.button("Settings").click()
    await ann.page.check("#theme-dark")
    await ann.page.reload()
    await expect(ann.page.locator("html")).to_have_attribute("data-theme", "dark")
