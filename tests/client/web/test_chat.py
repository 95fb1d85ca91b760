import typing

from playwright.async_api import expect

from hopstar_protocol.values import Phrase
from tests.client.web.person import in_browser

pytestmark = in_browser


async def test_phrases_and_text_are_sent_as_text_and_an_imes_enter_sends_nothing(visit, connect):
    markup = "<img src=x>{name}</b>"
    ann = await visit(locale="ja", color_scheme="dark", viewport={"width": 360, "height": 640})
    ben = await (await connect(name="<b>Ben")).join(await ann.create("me", "open"))
    await ann.button("チャット").wait_for()
    await ben.say(phrase="good_luck")
    await expect(ann.seats.nth(1).locator(".bubble")).to_have_text("よろしく！")
    await ben.say(markup)
    await ann.button("チャット、未読2件").click()
    lines = ann.page.locator(".chat-log p")
    await expect(lines).to_have_text(["<b>Ben よろしく！", f"<b>Ben {markup}"])
    await expect(ann.dialog).to_contain_text("本名・住所")
    await ann.is_accessible()

    field = ann.dialog.get_by_role("textbox")
    await field.fill("まけ")
    await field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    await field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await field.fill("example.com")
    await field.press("Enter")
    await expect(ann.dialog.get_by_role("alert")).to_have_text("チャットでリンクは送れません。")
    await expect(field).to_have_value("example.com")
    await field.fill(" 負けないよ\u202e ")
    await field.press("Enter")
    await expect(field).to_have_value("")
    await expect(ann.page.locator(".chat-phrases button")).to_have_count(
        len(typing.get_args(Phrase))
    )
    await ann.button("またね！").click()
    await expect(ann.dialog).to_have_count(0)
    await ben.wait_for(lambda: len(ben.chat) == 4)
    assert [line.text or line.phrase for line in ben.chat[2:]] == ["負けないよ", "bye"]

    await ann.page.reload()
    await expect(lines).to_have_count(4)
    await expect(ann.button("チャット")).to_be_visible()


async def test_a_wide_screen_shows_the_chat_which_follows_the_setting_and_stays_muted(
    visit, connect, server, start_proxy
):
    proxy = start_proxy(server)
    room = await (await connect(name="Ann")).create("diamond", ["me", "open"], public=True)
    await room.say(phrase="hello")
    ben = await visit(f"/r/{room.code}", proxy.url, viewport={"width": 1280, "height": 720})
    await ben.button("Take a seat").click()
    lines, field = ben.page.locator(".chat-log p"), ben.page.get_by_label("Write a message")
    await expect(ben.page.locator(".chat")).to_be_in_viewport(ratio=0.99)
    await expect(field).to_be_hidden()
    await room.configure(chat="text")
    await expect(field).to_be_visible()
    await ben.is_accessible()
    proxy.cut()
    await room.say("Still there?")
    await expect(lines).to_have_text(["Ann Hello!", "Ann Still there?"])

    await ben.button("Mute").click()
    await expect(lines.first).to_be_hidden()
    await ben.page.set_viewport_size({"width": 390, "height": 844})
    await ben.page.reload()
    await ben.button("Chat").wait_for()
    await room.say("Hello?")
    await expect(lines).to_have_count(3)
    assert await ben.page.locator(".bubble, .unread:not(:empty)").count() == 0
    await ben.button("Chat").click()
    await expect(ben.button("Mute")).to_have_attribute("aria-pressed", "true")
    await ben.button("Mute").click()
    await expect(lines.last).to_be_visible()


async def test_what_a_spectator_said_is_there_to_read_when_the_game_ends(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open")
    ben = await (await connect(name="Ben")).join(code)
    await (await (await connect(name="\u3164")).watch(code)).say("Hop left")
    await ben.say("Good game.Thanks")
    await ann.button("Chat, 1 unread").click()
    await ann.page.keyboard.press("Escape")
    await ben.resign()
    await ann.button("Chat, 1 unread").click()
    lines = ["Spectator Hop left", "Ben Good game.Thanks"]
    await expect(ann.page.locator(".chat-log p")).to_have_text(lines)
