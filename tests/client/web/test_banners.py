from itertools import combinations

import pytest

from tests.client.web.person import in_browser
from tests.client.web.test_small_screens import LONG_NAME, SIZES

pytestmark = in_browser

PARTS = "#connection", "#toasts", ".question:has(p)", ".prompt", ".table-board"
SHOW_NEWS = """async (name) => {
    const { t } = await import("/base/i18n.js");
    const { clearToasts, toast } = await import("/ui/notices.js");
    clearToasts();
    for (const key of ["cover.late", "cover.began", "rematch.declined"]) toast(t(key, { name }));
    await new Promise(requestAnimationFrame);
}"""


def overlap(one, other):
    return all(
        min(one[start] + one[size], other[start] + other[size]) - max(one[start], other[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("locale", ["en", "ja"])
async def test_banners_at_once_cover_neither_the_board_nor_each_other(
    visit, connect, server, start_proxy, locale
):
    proxy = start_proxy(server)
    ann = await visit(at=proxy.url, locale=locale)
    ann.expects_outage = True
    ben = await (await connect(name=LONG_NAME)).join(await ann.create("me", "open"))
    await ann.page.locator(".action[data-icon=chat]").wait_for()
    await ben.propose("draw")
    await ann.question.wait_for()
    # It imports modules, which needs the network the first time.
    await ann.page.evaluate(SHOW_NEWS, LONG_NAME)
    proxy.silence(new_too=True)
    proxy.cut()
    await ann.page.locator("#connection:not(:empty)").wait_for()

    faults = []
    for width, height in (*SIZES, (390, 664)):
        await ann.page.set_viewport_size({"width": width, "height": height})
        await ann.page.evaluate(SHOW_NEWS, LONG_NAME)
        boxes = {part: await ann.page.locator(part).bounding_box() for part in PARTS}
        faults += [
            f"{one} and {other} at {width}x{height}"
            for one, other in combinations(PARTS, 2)
            if overlap(boxes[one], boxes[other])
        ]
    assert not faults
