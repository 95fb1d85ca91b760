"""From the offer of notifications, through the server and a push service, to the worker."""

import json
import struct

import pytest
from playwright.async_api import expect

from tests.client.web.person import WEB, in_browser, script
from tests.client.web.players import come_back, look_away
from tests.client.web.push_service import PushService
from tests.support.waiting import eventually

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1"

# A headless browser shows none.
NOTE_NOTIFICATIONS = """
    self.shown = [];
    self.registration.showNotification = async (title, { body, data }) => {
        shown.push([title, body, data.path]);
    };
    self.navigator.setAppBadge = async (count) => { self.badge = count; };
    null;
"""


@pytest.fixture
def service(cleanup):
    return cleanup.enter_context(PushService())


async def deliver(person, origin, message):
    """Hand a message to the page's service worker, as its browser's push service would."""
    tools, found = await person.page.context.new_cdp_session(person.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    await tools.send("ServiceWorker.enable")
    registration = (await eventually(lambda: found))[0]["registrationId"]
    fields = {"origin": origin, "registrationId": registration, "data": message}
    await tools.send("ServiceWorker.deliverPushMessage", fields)


async def is_notified(client):
    return any(device.notified for device in (await client.account.read()).devices)


@in_browser
async def test_a_player_who_said_yes_is_told_of_their_turn_once_they_look_away(
    visit, connect, start_server, service
):
    server = start_server("--push-origin", service.origin)
    ann = await visit(at=server.url, before=script(service.script))
    code = await ann.create("me", "open", pace="slow")
    await expect(ann.button("Tell me when they join")).to_be_visible()
    ben = await (await connect(server.url, name="Ben")).join(code)
    await ann.may_move()
    await expect(ann.question).to_have_count(0)
    await ann.play("n1-l6")
    await expect(ann.question).to_have_text("Get told when it's your turn?")
    assert await ann.page.evaluate("prompts") == 0
    await ann.button("Yes").click()
    await expect(ann.toasts).to_contain_text("We'll tell you when it's your turn.")
    assert await ann.page.evaluate("prompts") == 1

    await ann.button("日本語").click()
    await expect(ann.headline).to_have_text("Benの番です")
    await look_away(ann)
    await eventually(lambda: ben.presence.connected == (1,))
    await ben.move((await ben.legal()).moves[0])
    [message] = await eventually(lambda: service.received)
    [worker] = ann.page.context.service_workers
    await worker.evaluate(NOTE_NOTIFICATIONS)
    await deliver(ann, server.url, message)
    assert await eventually(lambda: worker.evaluate("self.badge")) == 1
    strings = json.loads((WEB / "outside/push/ja.json").read_bytes())
    body = strings["push.turn.after"].format(name="Ben")
    assert await worker.evaluate("shown") == [["ダイヤモンドゲーム", body, f"/r/{code}"]]

    await come_back(ann)
    await expect(ann.headline).to_have_text("あなたの番です")
    elsewhere = await connect(server.url, token=await ann.token())
    assert await is_notified(elsewhere)
    await ann.go("/#/devices")
    await ann.button("通知をオフにする").click()
    await expect(ann.button("通知をオンにする")).to_be_visible()
    assert not await is_notified(elsewhere)


@in_browser
async def test_a_hidden_table_goes_on_watching_for_a_player_who_is_not_notified(visit, connect):
    ann = await visit()
    ben = await (await connect()).join(await ann.create("me", "open", pace="slow"))
    await ann.play("n1-l6")
    await ben.wait_for(lambda: ben.my_turn)
    await look_away(ann)
    await ben.move((await ben.legal()).moves[0])
    await expect(ann.page).to_have_title("● Your turn · Hopstar")


@in_browser
async def test_a_push_service_that_the_server_does_not_use_is_explained(visit, service):
    ann = await visit("/#/devices", before=script(service.script))
    await ann.button("Turn notifications on").click()
    await expect(ann.toasts).to_contain_text("can't send notifications to this browser")
    await expect(ann.button("Turn notifications on")).to_be_visible()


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
