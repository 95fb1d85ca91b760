"""From a pasted class list to cards, and what a card does on a device."""

import json
import re

from playwright.async_api import expect

from tests.client.web.moderating import TITLE, as_player
from tests.client.web.person import in_browser
from tests.client.web.players import player_of
from tests.server.archive.clubbing import add_cards, view

pytestmark = in_browser

FROM_EXCEL = (
    "令和8年度　3年2組　名簿\t\t\t\r\n\t\t\t\r\n出席番号\t氏名\tふりがな\t性別\r\n"
    "1\t青木　さくら\tあおき　さくら\t女\r\n"
    "2\t髙橋　陽翔\tたかはし　はると\t男\r\n"
    "3\tｽﾐｽ ｴﾏ\tすみす　えま\t女\r\n"
    "4\t青木　さくら\tあおき　さくら\t女\r\n"
)


async def scan(person, card):
    """The card's query is in no page's address, so this loads the page, as a camera does."""
    await person.page.goto(f"/?openExternalBrowser=1#/card/{card['code']}")


async def is_signed_in(person, name):
    await expect(person.page.locator(".club-head p")).to_contain_text(name)


async def kept(person):
    return await person.page.evaluate("JSON.stringify(localStorage)")


async def edit(teacher, name, choice):
    await teacher.button(f"Edit {name}").click()
    await teacher.button(choice).click()


async def agree(person):
    await person.dialog.locator(".row .button").last.click()


async def test_a_teacher_goes_from_a_spreadsheet_to_a_child_who_is_signed_in(visit):
    teacher = await visit("/#/clubs", locale="ja")
    page = teacher.page
    await page.fill("#club-title", TITLE)
    await teacher.button("作る").click()
    await page.fill("#club-list", FROM_EXCEL)
    listed = page.locator(".club-names input")
    await expect(listed).to_have_count(4)
    read = await listed.evaluate_all("all => all.map((input) => input.value)")
    assert read == ["青木 さくら", "髙橋 陽翔", "スミス エマ", "青木 さくら 2"]
    await teacher.is_accessible()
    await listed.last.fill("青木 さくらこ")
    await teacher.button("スミス エマを外す").click()
    await teacher.button("3人のカードを作る").click()
    printed = page.locator(".club-sheet bdi")
    await expect(printed).to_have_text(["青木 さくら", "髙橋 陽翔", "青木 さくらこ"])
    code = await page.locator(".club-card-code strong").nth(1).inner_text()
    await page.reload()
    await expect(page.locator(".club-card-code strong").nth(1)).to_have_text(code)
    await expect(page.get_by_role("link", name="大会をひらく")).to_be_visible()

    child = await visit("/#/card", locale="ja")
    await child.page.fill("#card-code", code[:-1])
    await child.button("入る").click()
    await expect(child.page.locator(".warning")).to_have_text(
        "カードのコードは、英数字16文字です。"
    )
    await child.page.fill("#card-code", code.lower())
    await child.button("入る").click()
    await is_signed_in(child, "髙橋 陽翔")
    await expect(child.page.locator(".club-tabs")).to_have_count(0)
    await child.is_accessible()


async def test_the_teacher_can_choose_the_column_and_a_second_paste_adds_only_the_new(
    visit, classroom
):
    await add_cards(classroom.teacher, classroom.club, "あおき さくら")
    teacher = await visit(f"/#/club/{classroom.club}/add", before=as_player(classroom.teacher))
    page = teacher.page
    await page.fill("#club-list", 'はな\n"けん\nゆい')
    await expect(page.locator(".warning")).to_contain_text("Line 2 has a stray quotation mark")
    await page.fill("#club-list", FROM_EXCEL)
    await page.click(".club-columns summary")
    await page.check("#column-2")
    await page.uncheck("#column-1")
    await expect(page.locator(".club-names li").first).to_contain_text("Already a member")
    await teacher.button("Make 3 cards").click()
    printed = page.locator(".club-sheet bdi")
    await expect(printed).to_have_text(["たかはし はると", "すみす えま", "あおき さくら 2"])
    await teacher.follow("Show everybody's cards")
    await expect(printed).to_have_count(4)


async def test_ten_cards_print_on_each_sheet_of_a4(visit, classroom):
    await add_cards(classroom.teacher, classroom.club, *(f"{'山' * 21} {n}" for n in range(20)))
    teacher = await visit(f"/#/club/{classroom.club}/cards", before=as_player(classroom.teacher))
    await expect(teacher.page.locator(".club-sheet .qr")).to_have_count(20)
    pdf = await teacher.page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [[round(float(points) * 25.4 / 72) for points in size] for size in sizes] == [
        [210, 297]
    ] * 2


async def test_a_classroom_tablet_passes_from_child_to_child(visit, classroom):
    cards = await add_cards(classroom.teacher, classroom.club, *"あいうえおかきく")
    tablet = await visit(before=as_player(classroom.teacher))
    page = tablet.page
    await expect(page.locator(".home-ways")).to_contain_text(TITLE)
    await scan(tablet, cards[0])
    await tablet.button("Sign in with the card").click()
    await is_signed_in(tablet, "あ")
    for card in (*cards[1:], cards[1]):
        await scan(tablet, card)
        await is_signed_in(tablet, card["name"])
    assert await player_of(tablet) == cards[1]["player"]

    # The first child has made way, the second is there once, and the teacher stays.
    await page.click(".person")
    await expect(page.locator(".family button")).to_have_text(["Player 1", *"うえおかきくい"])
    await tablet.dialog.get_by_role("button", name="う").click()
    await is_signed_in(tablet, "う")
    await tablet.button("Sign out").click()
    await expect(page.locator("#card-code")).to_be_visible()
    assert await player_of(tablet) == classroom.teacher.player
    assert cards[2]["player"] not in await kept(tablet)


async def test_a_replaced_card_is_signed_out_and_the_new_one_is_the_same_child(visit, classroom):
    [old] = await add_cards(classroom.teacher, classroom.club, "はな")
    hana = await visit()
    await scan(hana, old)
    await is_signed_in(hana, "はな")
    teacher = await visit(f"/#/club/{classroom.club}/members", before=as_player(classroom.teacher))
    await edit(teacher, "はな", "Replace the card")
    await agree(teacher)
    await expect(hana.page.locator(".warning")).to_contain_text("Your card no longer works")
    assert "はな" not in await kept(hana)
    await scan(hana, old)
    await expect(hana.page.locator(".warning")).to_contain_text("That card doesn't work")
    code = await teacher.page.locator(".club-card-code strong").inner_text()
    await hana.page.fill("#card-code", code)
    await hana.button("Sign in").click()
    await is_signed_in(hana, "はな")
    assert await player_of(hana) == old["player"]


async def test_an_organiser_renames_removes_brings_back_and_erases_a_child(visit, classroom):
    [card, _] = await add_cards(classroom.teacher, classroom.club, "はな", "けん")
    hana = await visit()
    await scan(hana, card)
    await is_signed_in(hana, "はな")
    teacher = await visit(f"/#/club/{classroom.club}/members", before=as_player(classroom.teacher))
    page = teacher.page
    await teacher.is_accessible()
    await edit(teacher, "はな", "Change the name")
    await page.fill("#member-name", "けん")
    await teacher.button("Save").click()
    await expect(teacher.dialog).to_contain_text("Another member has that name.")
    await page.fill("#member-name", "花子")
    await teacher.button("Save").click()
    await expect(hana.page.locator(".person")).to_have_text("花子")

    # A device that was away at the time finds out on its next visit.
    await hana.page.goto("about:blank")
    await edit(teacher, "花子", "Remove from the club")
    await agree(teacher)
    await teacher.button("Bring back").click()
    await expect(page.locator(".club-sheet bdi")).to_have_text("花子")
    await hana.page.goto("/")
    await expect(hana.page.locator(".warning")).to_contain_text("Your card no longer works")
    assert "花子" not in await kept(hana)

    await teacher.follow("Members")
    await edit(teacher, "花子", "Erase for good")
    await agree(teacher)
    await expect(page.locator(".club-list bdi")).to_have_text(["Sensei", "けん"])
    assert not (await view(classroom.teacher, classroom.club))["office"]["removed"]


async def test_a_childs_download_has_their_club_and_only_the_organiser_deletes_them(
    visit, classroom
):
    hana = await visit("/#/devices", before=as_player(await classroom.pupil("はな")))
    await expect(hana.page.locator("main")).to_contain_text(f"Your card for {TITLE}")
    await expect(hana.button("Delete me")).to_have_count(0)
    async with hana.page.expect_download() as download:
        await hana.button("Download everything").click()
    saved = json.loads((await (await download.value).path()).read_text(encoding="utf-8"))
    assert [(one["title"], one["name"]) for one in saved["clubs"]] == [(TITLE, "はな")]


async def test_delete_me_says_what_becomes_of_the_last_organisers_club(visit, classroom):
    teacher = await visit("/#/devices", before=as_player(classroom.teacher))

    async def is_warned(*warnings):
        await teacher.button("Delete me").click()
        await expect(teacher.dialog.locator(".warning:visible")).to_contain_text(list(warnings))
        await expect(teacher.dialog.locator(".warning:visible")).to_have_count(len(warnings))
        await teacher.page.keyboard.press("Escape")

    await is_warned(f"{TITLE} has no other member")
    aide = await classroom.adult("Aide")
    await is_warned(f"Aide becomes the organiser of {TITLE}.")
    await classroom.pupil("はな")
    await is_warned("its cards stop working")
    club = classroom.club
    await classroom.teacher.ok("club_set_role", club=club, player=aide.player, role="organiser")
    await is_warned()
