"""Setting up a position by hand."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs

from playwright.async_api import expect

import hopstar_engine
from hopstar_engine import new_game
from tests.client.web.boards import SMALL_PHONE, Board, dragonchess
from tests.client.web.person import WEB, in_browser
from tests.client.web.test_small_screens import Walk
from tests.support.waiting import eventually


async def is_wrong(person, words, *places):
    await expect(person.prompt).to_have_text(words)
    rings = person.page.locator(".editor-marks .fault")
    assert await rings.evaluate_all("all => all.map((one) => one.dataset.place)") == [*places]
    await expect(person.page.locator(".prompt .primary")).to_be_hidden()


async def has_position(person, position):
    def matches():
        query = parse_qs(person.page.url.partition("?")[2], separator="&")
        return query.get("position") == [position.replace(" ", "_")]

    await eventually(matches)


def test_every_reason_for_refusing_a_position_has_words():
    source = "".join(
        path.read_text(encoding="utf-8")
        for path in Path(hopstar_engine.__file__).parent.rglob("*.py")
    )
    reasons = set(re.findall(r'\breason="(\w+)"', source)) | {"piece_count"}
    strings = json.loads((WEB / "screens/analysis/en.json").read_text(encoding="utf-8"))
    worded = {key.split(".")[2] for key in strings if key.startswith("editor.fault.")}
    # The editor cannot draw a letter that is no piece, so that text is called unreadable.
    assert reasons - worded == {"unknown_piece"}


@in_browser
async def test_a_diamond_position_is_made_by_taps_and_each_fault_is_named_and_ringed(visit):
    ann = await visit("/#/analysis/diamond?quiet=1&moves=n2-l7&at=0", locale="ja", **SMALL_PHONE)
    await ann.button("ならべる").tap()
    await ann.button("できた").tap()
    await expect(ann.page.locator(".move-tree .notation")).to_have_text(["n2-l7"])
    await ann.button("ならべる").tap()
    await ann.page.locator(".editing").wait_for()

    await ann.tap("m5", "m1")
    await is_wrong(ann, re.compile("あかはm1に置けません"), "m1")
    await ann.button("とる").tap()
    await ann.tap("m1")
    await is_wrong(ann, "あかのふつうの駒は14個です。あと1個置いてください。")
    await has_position(ann, new_game("diamond").position.replace("....aaaaa", ".....aaaa"))
    await ann.page.reload()
    await ann.button("あかの王駒").tap()
    await ann.tap("i5")
    await is_wrong(ann, re.compile("あかの王駒は1つだけです"), "i5", "q1")
    await ann.is_accessible()
    await ann.button("もどす").tap()
    await ann.button("あかの駒").tap()
    await ann.tap("l5")
    await ann.page.get_by_role("radio", name="きいろ").tap()
    walk = Walk(ann)
    await walk.finds("editor", ".palette .choice", ".prompt .primary", ".tool")
    await walk.opens("rules", ".tool:last-child", "dialog .primary")
    assert walk.faults == []

    await ann.button("できた").tap()
    await has_position(ann, new_game("diamond").play("m5-l5").position)
    await expect(ann.page.locator(".analysis .prompt h2")).to_have_text("きいろの番")


@in_browser
async def test_chess_pieces_are_dragged_and_castling_follows_them(visit):
    ann = await visit("/#/record")
    await ann.follow("Set up a position")
    await ann.button("Game").click()
    await ann.dialog.get_by_label("Scorpion").check()
    await ann.button("Set up this game").click()
    board = Board(ann)
    await board.has("h1", "R")
    await board.drag("h1", "h4")
    await ann.page.get_by_label("Black O-O-O").uncheck()
    await expect(ann.page.get_by_label("White O-O", exact=True)).to_be_disabled()
    await has_position(ann, "rnbqkbnr/pppppppp/8/8/7R/8/PPPPPPPP/RNBQKBN1 w Qk - 0 1")
    await board.drag("a2", "h1")
    await is_wrong(ann, "The White Pawn can't stand on h1.", "h1")

    await ann.button("Text").click()
    await ann.dialog.get_by_role("textbox").fill("nonsense")
    await ann.button("Put it on the board").click()
    await expect(ann.dialog.get_by_role("alert")).to_contain_text("isn't a position")
    await ann.dialog.get_by_role("textbox").fill(" k6R/8/8/8/8/8/8/１K6　w - -\n")
    await ann.button("Put it on the board").click()
    await is_wrong(ann, "Black is in check on a8, so it must be Black's move.", "a8")

    await board.element.focus()
    await board.keys("Enter ArrowDown Enter")
    await has_position(ann, "7R/k7/8/8/8/8/8/1K6 w - - 0 1")


@in_browser
async def test_an_impossible_link_opens_in_the_editor_where_all_three_levels_are_used(visit):
    position = dragonchess(K="2g1", k="2g8", R="3a1").replace(" ", "_")
    ann = await visit(f"/#/analysis/dragonchess?position={position}", **SMALL_PHONE)
    board = Board(ann, touch=True)
    await is_wrong(ann, re.compile("can't stand on .*a1"), "3a1")
    for square, level in ("3a1", "3"), ("1c3", "1"):
        await board.tap(square)
        await expect(board.large_level).to_have_attribute("data-level", level)
        await board.tap(square)
    await ann.button("Done").tap()
    await board.may_move()
    await has_position(ann, dragonchess(K="2g1", k="2g8", R="1c3"))


@in_browser
async def test_coins_are_taken_off_and_put_back(visit):
    ann = await visit("/#/analysis/nim357?edit=1")
    board = Board(ann)
    gap = await board.point("c4")
    await board.tap("a1", "b3")
    await has_position(ann, "0/2/7 a")
    await ann.button("Clear").click()
    await is_wrong(ann, "Put at least one coin on the board.")
    await board.press(*gap)
    await has_position(ann, "0/0/4 a")
