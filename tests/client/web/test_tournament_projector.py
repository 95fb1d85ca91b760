"""The page for the wall."""

import pytest
from playwright.async_api import expect

from hopstar_engine.games import GAMES
from tests.client.web.person import in_browser, script

pytestmark = in_browser

WALLS = {"width": 1920, "height": 1080}, {"width": 1280, "height": 720}
BOARDS = ".wall .live-board > *"
FAULTS = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const shown = [...document.querySelectorAll(".projector :is(li, h1, p, .live-board)")]
        .filter((one) => one.offsetHeight);
    const faults = shown.flatMap((one) => {
        const { left, top, right, bottom, width, height } = one.getBoundingClientRect();
        if (Math.max(-left, -top, right - innerWidth, bottom - innerHeight) > 0.5) return "cut off";
        const least = one.matches(".live-board") ? innerHeight / 7 : 0;
        const type = parseFloat(getComputedStyle(one).fontSize);
        const isFaint = one.matches(".wall-seat") && type < innerHeight / 45;
        return Math.min(width, height) < least || isFaint ? `${one.className} is too small` : [];
    });
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight ? ["scrolls"] : faults;
}"""
COUNT_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


async def project(hall, **options):
    return await hall.visit(f"/#/projector/{hall.code}", viewport=WALLS[1], **options)


async def fits(wall):
    for size in WALLS:
        await wall.page.set_viewport_size(size)
        assert await wall.page.evaluate(FAULTS) == [], size


async def test_it_goes_from_the_qr_code_through_the_boards_to_the_podium(hall):
    await hall.open("Ann", rounds=1)
    wall = await project(hall, before=script(COUNT_LOCKS))
    await expect(wall.page.locator(".qr path")).to_be_visible()
    await hall.enter("Ben", "Cy", "Di")
    await expect(wall.page.locator(".projector-names [data-here]")).to_have_count(4)
    await fits(wall)
    await wall.button("Full screen").click()
    await wall.page.wait_for_selector(":root:fullscreen")

    first, second = await hall.start()
    seats = wall.page.locator(".wall > li").first.locator(".wall-seat")
    await expect(seats.first).to_have_attribute("data-turn", "")
    await hall.move(first)
    await expect(seats.last).to_have_attribute("data-turn", "")
    await hall.ask("tournament_announce", text="Five more minutes")
    await hall.resign(first)
    await expect(seats.locator("small")).to_have_text(["Won", "Lost"])
    await expect(wall.page.locator(".tournament-announcement")).to_have_text("Five more minutes")
    await expect(wall.page.locator(".projector-ranking li strong").first).to_have_text("2")
    await wall.is_accessible()

    await hall.resign(second)
    await expect(wall.page.locator(".tournament-podium [data-rank='1'] bdi")).to_have_count(2)
    assert await wall.page.evaluate("locks") == 1
    await wall.follow("Back to the tournament's page")
    await wall.page.wait_for_selector(":root:not(:fullscreen) .tournament")
    assert await wall.page.evaluate("locks") == 0


async def test_each_game_has_its_board(hall):
    wall = await hall.visit("/#/changes", viewport=WALLS[1])
    for game in GAMES:
        await hall.open("Ann", "Ben", game=game)
        [table] = await hall.start()
        await wall.go(f"/#/projector/{hall.code}")
        board = wall.page.locator(f"[data-room='{table['room']}'] .live-board > *")
        await expect(board).to_be_visible()
        before = await board.inner_html()
        await hall.move(table)
        await expect(board).not_to_have_js_property("innerHTML", before)
        await fits(wall)


@pytest.mark.parametrize("table_size", [2, 3])
async def test_twenty_boards_fit_with_an_announcement(hall, table_size):
    names = (f"Pupil {number}" for number in range(20 * table_size))
    await hall.open(*names, game="diamond", table_size=table_size)
    wall = await project(hall, locale="ja")
    await fits(wall)
    await hall.start()
    await hall.ask("tournament_announce", text="あと5分です")
    await expect(wall.page.locator(BOARDS)).to_have_count(20)
    await expect(wall.page.locator(".tournament-announcement")).to_be_visible()
    await fits(wall)


async def test_it_pages_through_more_boards_than_a_connection_may_watch(hall, start_server):
    hall.server = start_server("--no-rate-limits", "--limit", "rooms_per_connection=32")
    await hall.open(*(f"Pupil {number}" for number in range(68)))
    await hall.start()
    wall = await project(hall)
    seen = set()
    for page in (1, 2):
        await expect(wall.page.locator(".projector-page")).to_have_text(f"{page} / 2")
        await expect(wall.page.locator(BOARDS)).to_have_count(17)
        seen |= set(await wall.page.locator(".wall .tournament-number").all_text_contents())
        await wall.page.keyboard.press("ArrowRight")
    assert seen == {str(number) for number in range(1, 35)}


async def test_it_catches_up_after_a_lost_connection_and_a_reload(hall, visit, start_proxy):
    await hall.open("Ann", "Ben")
    [table] = await hall.start()
    proxy = start_proxy(hall.server)
    wall = await visit(f"/#/projector/{hall.code}", at=proxy.url, viewport=WALLS[1])
    wall.expects_outage = True
    await expect(wall.page.locator(BOARDS)).to_be_visible()
    proxy.cut()
    await hall.resign(table)
    [table] = await hall.start(2)
    await hall.move(table)
    second_seat = wall.page.locator(f"[data-room='{table['room']}'] .wall-seat").last
    await expect(second_seat).to_have_attribute("data-turn", "")
    await wall.page.reload()
    await expect(second_seat).to_have_attribute("data-turn", "")
