"""Games over days, live games that wait, and notifications."""

import json
import struct

from playwright.async_api import expect

from tests.client.web.person import WEB, in_browser, script
from tests.client.web.players import answering
from tests.support.waiting import eventually

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1"

# The browser's own would reach its maker's push service.
OWN_PUSH_SERVICE = """
    window.prompts = 0;
    Object.defineProperty(Notification, "permission", {
        get: () => sessionStorage.permission ?? "default",
    });
    Notification.requestPermission = async () => {
        prompts += navigator.userActivation.isActive ? 1 : 100;
        return (sessionStorage.permission = "granted");
    };
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => ({
        toJSON: () => ({
            endpoint: `https://push.invalid/${key.length}`,
            keys: { p256dh: "P", auth: "A" },
        }),
    });
"""


@in_browser
async def test_friends_choose_days_and_nobody_who_has_left_looks_lost(visit, connect):
    ann = await visit("/#/new/diamond/friends")
    await expect(ann.page.locator("#pace-live")).to_be_checked()
    await ann.page.get_by_role("radio", name="Over days").check()
    await expect(ann.page.locator("#days-3")).to_be_checked()
    await expect(ann.page.locator("[name=clock], [name=cover]")).to_have_count(0)
    await ann.button("Get the link").click()
    link = await ann.page.get_by_label("Link to this table").input_value()
    await ann.follow("Hopstar")

    ben = await visit(link)
    assert "?" not in ben.page.url
    await ben.button("Take a seat").click()
    await expect(ben.seats.first).to_contain_text("Not here now")
    await expect(ben.page.locator(".table-top")).to_be_empty()
    await expect(ben.prompt).to_contain_text("You can close this page.")
    await expect(ben.prompt).to_contain_text("The clock starts when Red opens the game.")
    await expect(ben.page.get_by_role("timer")).to_have_text(["3 days", "3 days"])
    await ann.page.locator(".continue a").click()
    await expect(ben.page.get_by_role("timer")).to_have_text(["2d 23h", "3 days"])
    await expect(ben.prompt).to_contain_text("The game waits on your first page.")
    await ben.button("Rules").click()
    await expect(ben.dialog).to_contain_text("3 days a move. Whoever runs out of time loses.")
    assert (await (await connect()).watch(ben.code)).state.settings.pace == "slow"


@in_browser
async def test_a_live_game_of_two_waits_after_a_few_covered_turns(visit, connect):
    ann = await visit("/#/new/diamond/friends")
    await ann.button("Get the link").click()
    await ann.page.locator(".table").wait_for()
    assert (await (await connect()).watch(ann.code)).state.settings.cover_turns == 3

    code = await ann.create("me", "open", cover_after_ms=1000, cover_turns=1)
    ben = await connect(name="Ben")
    await (await ben.join(code)).unwatch()
    await ann.play("n1-l6")
    await expect(ann.toasts).to_contain_text("Ben is away, so a CPU moves for them.")
    await ann.play("m5-l5")
    await expect(ann.prompt).to_contain_text("Waiting for Ben to come back.")
    await ben.join(code)
    await expect(ann.prompt).to_have_text("Waiting for their move…")


@in_browser
async def test_notifications_are_offered_after_a_move_and_follow_the_language(visit, connect):
    told = []

    def note(request):
        if request["type"] in ("subscribe", "unsubscribe"):
            told.append((request.get("endpoint"), request.get("language")))
            return {"type": "ok"}
        return None

    async def before(context):
        await context.add_init_script(OWN_PUSH_SERVICE)
        await answering(note)(context)

    ann = await visit(before=before)
    code = await ann.create("me", "open", pace="slow")
    await expect(ann.button("Tell me when they join")).to_be_visible()
    await (await connect()).join(code)
    await ann.may_move()
    await expect(ann.question).to_have_count(0)
    await ann.play("n1-l6")
    await expect(ann.question).to_have_text("Get told when it's your turn?")
    assert await ann.page.evaluate("prompts") == 0
    await ann.button("Yes").click()
    await expect(ann.toasts).to_contain_text("We'll tell you when it's your turn.")
    assert await ann.page.evaluate("prompts") == 1
    worker = "navigator.serviceWorker.ready.then(({ active }) => active.scriptURL)"
    assert (await ann.page.evaluate(worker)).endswith("/sw.js")

    await ann.button("日本語").click()
    await eventually(lambda: len(told) == 2)
    await ann.go("/#/devices")
    await eventually(lambda: len(told) == 3)
    await ann.button("通知をオフにする").click()
    await expect(ann.button("通知をオンにする")).to_be_visible()
    endpoint = "https://push.invalid/65"
    assert told == [(endpoint, "en"), (endpoint, "ja"), (endpoint, "ja"), (None, None)]


@in_browser
async def test_an_iphone_is_told_of_the_home_screen_and_not_asked_at_each_move(visit, connect):
    ann = await visit(user_agent=IPHONE, before=script("delete window.PushManager"))
    code = await ann.create("me", "open", pace="slow")
    await ann.button("Tell me when they join").click()
    await expect(ann.dialog).to_contain_text("Add to Home Screen")
    await ann.page.keyboard.press("Escape")
    await (await connect()).join(code)
    await ann.play("n1-l6")
    await expect(ann.prompt).to_contain_text("You can close this page.")
    await expect(ann.question).to_have_count(0)


def test_each_icon_of_the_manifest_has_the_size_that_it_claims():
    icons = json.loads((WEB / "manifest.json").read_bytes())["icons"]
    sizes = {icon["src"]: icon["sizes"] for icon in icons if icon["type"] == "image/png"}
    assert {"180x180", "192x192", "512x512"} == set(sizes.values())
    for path, size in sizes.items():
        width, height = struct.unpack_from(">II", (WEB / path[1:]).read_bytes(), 16)
        assert f"{width}x{height}" == size
