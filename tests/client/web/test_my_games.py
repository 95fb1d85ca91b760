"""The first page's list, the history and challenges."""

import json
import re

import pytest
from playwright.async_api import expect

from hopstar_protocol.limits import GAMES_PAGE
from hopstar_protocol.values import TimeControl
from tests.client.web.person import in_browser
from tests.client.web.players import (
    UNREACHABLE_ARCHIVE,
    answering,
    archived,
    beat,
    begin,
    come_back,
)
from tests.support.ports import free_port
from tests.support.waiting import eventually

pytestmark = in_browser

THREE_DAYS = {"pace": "slow", "clock": TimeControl(per_move_ms=3 * 86_400_000)}
ARCHIVE_REQUESTS = "games", "opponents", "account", "put_away"
WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const shift of list.getEntries()) shifted += shift.value;
    }).observe({ type: "layout-shift", buffered: true });
    navigator.setAppBadge = async (count) => { window.badge = count; };
"""


async def test_the_first_page_has_my_turn_first_then_what_ended_and_two_cpu_games(visit, connect):
    ann = await visit()
    await ann.page.context.add_init_script(WATCH_SHIFTS)
    elsewhere, ben = await connect(token=await ann.token()), await connect(name="<b>Ben</b>")
    mine, _ = await begin(elsewhere, ben, **THREE_DAYS)
    await begin(await connect(name="Cat"), elsewhere, "nim357", pace="slow")
    theirs, unseen = await begin(await connect(name="Dan"), elsewhere, pace="slow")
    for _ in range(3):
        await elsewhere.create("diamond", ["me", "cpu:easy"])
    await unseen.unwatch()
    await theirs.resign()
    await archived(elsewhere, 1)

    await come_back(ann)
    rows = ann.page.locator(".continue a")
    said = [
        re.compile("^With <b>Ben</b> Your turn [23] days left Move 1 · Diamond Game$"),
        re.compile("With Cat Their turn .* 3-5-7"),
        re.compile("^With Dan You won"),
        *[re.compile("^Against the CPU Move 1")] * 2,
    ]
    await expect(rows).to_have_text(said)
    await ann.go("/")
    await expect(rows.first.locator(".piece")).to_have_count(30)
    await expect(rows.first).to_be_in_viewport(ratio=1)
    await ann.is_accessible()
    assert await ann.page.evaluate("[shifted < 0.001, badge]") == [True, 1]

    await rows.nth(2).click()
    await expect(ann.result).to_contain_text("You win!")
    await ann.follow("Hopstar")
    await ann.button("Put away").first.click()
    await ann.dialog.get_by_role("button", name="Put away").click()
    await expect(rows).to_have_text([said[1], *said[3:]])

    await mine.move("n1-l6")

    async def is_back():
        await come_back(ann)
        return await rows.filter(has_text=re.compile("Ben.*Their turn")).count()

    await eventually(is_back)
    await expect(rows).to_have_count(4)


@pytest.mark.parametrize(
    ("reason", "note", "page"),
    [
        ("archive_down", "can't be updated just now", "can't be reached just now"),
        ("no_archive", "played on this device", "doesn't keep players' history"),
    ],
)
async def test_without_the_archive_the_browsers_own_list_serves(visit, reason, note, page):
    asked = []

    def refuse(request):
        if request["type"] in ARCHIVE_REQUESTS:
            asked.append(request["id"])
            return {"type": "error", "code": "unavailable", "reason": reason, "retry_after_ms": 1}
        return None

    ann = await visit(before=answering(refuse))
    code = await ann.create("me", "cpu:easy")
    await ann.follow("Hopstar")
    await expect(ann.page.locator(".continue")).to_contain_text(note)
    await expect(ann.page.locator(".continue a")).to_have_attribute("href", f"/r/{code}")
    for screen in ("My games", "Devices and data"):
        await ann.follow(screen)
        await expect(ann.page.locator("main")).to_contain_text(page)
        await ann.follow("Hopstar")
    await ann.button("Put away").click()
    await expect(ann.page.locator(".continue")).to_be_hidden()
    assert len(asked) == len(set(asked))


async def test_play_goes_on_with_the_database_down_and_the_rest_offers_to_try_again(
    visit, start_server
):
    server = start_server("--database", UNREACHABLE_ARCHIVE.format(port=free_port()))
    ann = await visit(at=server.url)
    await ann.page.get_by_role("button", name="Play the CPU").click()
    await ann.play("n1-l6")
    await expect(ann.piece("l6")).to_be_visible()
    await ann.follow("Hopstar")
    await expect(ann.page.locator(".continue")).to_contain_text("can't be updated just now")
    await expect(ann.page.locator(".continue a")).to_contain_text("Against the CPU")
    for screen in ("history", "devices", "link"):
        await ann.go(f"/#/{screen}")
        await ann.button("Try again").click()
        await expect(ann.page.locator("main")).to_contain_text("can't be reached just now")


async def test_the_history_has_records_filters_pages_and_a_way_into_each_game(visit, connect):
    ann = await visit(viewport={"width": 360, "height": 640})
    me = await connect(token=await ann.token())
    ben, cat = await connect(name="Ben"), await connect(name="Cat")
    lost = await beat(cat, me)
    for _ in range(GAMES_PAGE):
        await beat(me, ben, "nim357")
    await archived(me, GAMES_PAGE + 1)

    await ann.follow("My games")
    page, rows = ann.page, ann.page.locator(".summaries li")
    await expect(page.locator(".opponent")).to_have_text(
        ["Ben 20 won · 0 lost", "Cat 0 won · 1 lost"]
    )
    await expect(rows).to_have_count(GAMES_PAGE)
    await expect(rows.first.locator("svg").first).to_be_attached()
    await expect(rows.last.locator(".summary-board")).to_be_empty()
    await ann.is_accessible()
    await ann.button("Show more").click()
    await expect(rows).to_have_count(GAMES_PAGE + 1)
    await expect(ann.button("Show more")).to_be_hidden()
    await expect(page.get_by_role("link", name="Review")).to_have_count(1)

    await page.get_by_label("Result").select_option("Lost")
    await expect(rows).to_have_text([re.compile("^With Cat You lost")])
    await page.get_by_label("Game", exact=True).select_option("nim357")
    await expect(page.locator(".history-note")).to_have_text("No games match.")
    await page.locator(".opponent").last.click()
    await expect(rows).to_have_count(1)
    await ann.follow("Replay")
    await page.locator(".playback-controls").wait_for()
    assert lost in page.url
    await page.go_back()
    await expect(rows).to_have_count(1)


async def test_an_ended_game_stays_open_when_its_room_expires(visit, connect, start_server):
    server = start_server("--keep-ended", "2s")
    me, ben = await connect(server.url), await connect(server.url)
    told = []

    def note(socket):
        socket.on("framereceived", lambda text: told.append(json.loads(text)["type"]))

    ann = await visit(at=server.url)
    ann.page.on("websocket", note)
    await ann.go(f"/r/{await beat(me, ben)}")
    await eventually(lambda: "closed" in told and "ok" in told[told.index("closed") :])
    await expect(ann.headline).to_have_text("Game over")


async def test_a_past_opponent_is_invited_with_no_link_and_declines_or_accepts(visit, connect):
    ann, ben = await visit(), await visit()
    await ann.rename("Ann")
    hers = await connect(token=await ann.token(), name="Ann")
    his = await connect(token=await ben.token(), name="Ben")
    await beat(hers, his)
    await archived(hers, 1)
    invitation = ben.page.locator(".continue a", has_text="With Ann You're invited")

    async def has_come():
        await come_back(ben)
        return await invitation.count()

    for answer in ("Decline", "Accept"):
        await ann.go("/#/history")
        await ann.button("Invite Ben").click()
        await ann.page.check("#days-7")
        await ann.button("Send the invitation").click()
        await expect(ann.page.locator(".table-top")).to_contain_text("Waiting for Ben to accept.")
        await eventually(has_come)
        await invitation.click()
        await expect(ben.page.locator(".table-top")).to_contain_text("Ann wants to play with you!")
        await expect(ben.page.locator(".table-top")).to_contain_text("Diamond Game · 7 days a move")
        await ben.button(answer).click()
        if answer == "Decline":
            await expect(ann.toasts).to_contain_text("Ben declined")
            await expect(ben.page.locator(".home")).to_be_visible()
            await expect(invitation).to_have_count(0)
    await ann.may_move()
    await expect(ben.page.get_by_role("timer").last).to_have_text("7 days")
