"""A class of twelve, in Japanese on phones, from the pasted list to the podium."""

import re

from playwright.async_api import expect

from tests.client.web.boards import SMALL_PHONE, Board
from tests.client.web.person import in_browser
from tests.client.web.tournaments import is_seated, sentence

pytestmark = in_browser

CLASS = "さくら", "陽翔", "エマ", "結衣", "蓮", "葵", "湊", "凛", "翔", "ひな", "アン", "悠真"
PASTED = "番号\t氏名\r\n" + "".join(f"{row}\t{name}\r\n" for row, name in enumerate(CLASS, 1))


async def test_a_teacher_goes_from_a_class_list_to_the_podium(hall, visit):
    teacher = await visit("/#/clubs", locale="ja", **SMALL_PHONE)
    page = teacher.page
    await page.fill("#club-title", "3年2組")
    await teacher.button("作る").tap()
    await page.fill("#club-list", PASTED)
    await teacher.button("12人のカードを作る").tap()
    cards = page.locator(".club-card-code strong")
    await expect(cards).to_have_count(12)
    scanned, *others = [code.replace(" ", "") for code in await cards.all_inner_texts()]

    # One child is in a browser. To keep this cheap, the rest are on sockets.
    child = await visit(f"/#/card/{scanned}", locale="ja", **SMALL_PHONE)
    await expect(child.page.locator(".club-head p")).to_contain_text("さくら")
    for code in others:
        wire = await hall.wire(link=code)
        hall.players[wire.player] = wire

    await teacher.follow("大会をひらく")
    await page.tap("summary")
    await page.check("#game-nim357")
    await teacher.button("大会を作る").tap()
    await expect(sentence(teacher)).to_have_text("12人中12人が来ています。")
    hall.organiser = await hall.wire(token=await teacher.token())
    hall.code = page.url.rpartition("/")[2]
    await teacher.button("大会を始める").tap()

    [own] = [table for table in await hall.seat() if len(hall.sockets_at(table)) == 1]
    [rival] = hall.sockets_at(own)
    await is_seated(child)
    board = Board(child, touch=True)
    if own["players"][0] == rival.player:
        await rival.ok("move", room=own["room"], ply=0, move="a1")
    await board.may_move()
    await board.tap("c1", "c1")
    await expect(board.element).to_have_accessible_name(re.compile(r"5, 0$"))
    await hall.resign(own)
    await expect(sentence(child)).to_have_text("あと5試合が終わるのを待っています。")

    await teacher.button("大会を終える").tap()
    await teacher.dialog.get_by_role("button", name="大会を終える").tap()
    for person in (teacher, child):
        winners = person.page.locator(".tournament-podium [data-rank='1'] bdi")
        await expect(winners).to_have_text(["さくら"])
    await expect(sentence(child)).to_have_text("おつかれさま！あなたは12人中1位、2点でした。")
