"""A page that was loaded before its server learnt new words."""

import re

from playwright.async_api import expect

from tests.client.web.person import in_browser

pytestmark = in_browser

NEWER = {"yellow": "teal", "phrases": "stickers", "draw": "pause", "good_luck": "wow"}


def with_newer_words(page_side):
    def reword(text):
        page_side.send(re.sub(r'(?<=:")\w+(?=")', lambda word: NEWER.get(word[0], word[0]), text))

    page_side.connect_to_server().on_message(reword)


async def test_an_unknown_colour_phrase_chat_mode_and_offer_leave_the_game_playable(visit, connect):
    ann = await visit(
        before=lambda context: context.route_web_socket("**/ws?*", with_newer_words),
        viewport={"width": 1280, "height": 800},
    )
    ben = await (await connect()).join(await ann.create("me", "open", chat="phrases"))
    await expect(ann.seats.last).to_contain_text("teal")
    await expect(ann.seats.last.locator(".token-face")).to_have_css("fill", "rgb(138, 143, 152)")

    await ben.say(phrase="good_luck")
    await expect(ann.page.locator(".chat-log")).to_contain_text("teal …")
    await expect(ann.page.get_by_role("textbox")).to_have_count(0)

    await ben.propose("draw")
    await expect(ann.question).to_contain_text("teal made an offer.")
    await expect(ann.button("Accept")).to_have_count(0)
    await ann.button("Decline").click()
    await ann.play("n1-l6")
    await ben.wait_for(lambda: ben.my_turn and not ben.state.offer)
