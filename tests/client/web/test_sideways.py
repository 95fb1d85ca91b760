"""A phone held sideways."""

import pytest
from playwright.async_api import expect

from tests.client.web.person import in_browser

pytestmark = in_browser


@pytest.mark.parametrize(
    ("width", "height", "locale"),
    [(844, 390, "en"), (740, 360, "ja"), (667, 375, "en"), (640, 360, "ja"), (568, 320, "ja")],
)
async def test_six_seats_with_clocks_leave_room_for_the_buttons(
    visit, connect, width, height, locale
):
    ann = await visit(viewport={"width": width, "height": height}, locale=locale)
    code = await ann.create(
        "me",
        *["open"] * 5,
        options={"preset": "chinese"},
        clock={"total_ms": 600_000},
        hints=True,
    )
    for name in ("Benjamin", "Cho", "Dai", "さくら", "Eve"):
        await (await connect(name=name)).join(code)
    await ann.may_move()
    await expect(ann.page.locator(".action[data-icon=chat]")).to_be_visible()
    await expect(ann.page.locator(".table-controls")).to_be_in_viewport(ratio=1)
