"""Entering moves on the boards of 3-5-7 and the chess games."""

import pytest_asyncio
from playwright.async_api import expect

from tests.client.web.boards import SMALL_PHONE, Board, dragonchess
from tests.client.web.person import in_browser

pytestmark = in_browser

FIRE_AND_ICE = dragonchess(K="2h1", R="1f5", B="3e5", k="2g8", m="2e5", u="2g5")


@pytest_asyncio.fixture(loop_scope="session")
async def board(visit):
    return Board(await visit("/#/changes"))


@pytest_asyncio.fixture(loop_scope="session")
async def phone(visit):
    return Board(await visit("/#/changes", **SMALL_PHONE), touch=True)


async def test_a_piece_shows_its_moves_and_a_refused_one_is_explained(board):
    prompt = board.person.prompt
    await board.start("scorpion", "4k3/8/8/8/1b5p/8/3N4/4K2R w K -")
    await board.tap("h1")
    await board.marks("move", "f1 g1 h2 h3")
    await board.marks("capture", "h4")
    await board.tap("g2")
    await expect(prompt).to_contain_text("doesn't move that way")
    await board.drag("d2", "f3")
    await expect(prompt).to_have_text("Your king would be in check after that move.")
    await board.tap("b4")
    await expect(prompt).to_have_text("Bishop: Any distance diagonally.")
    await board.marks("way-any", "a3 a5 c3 d2 c5 d6 e7 f8")
    await board.drag("e1", "h1")
    await board.has("f1", "R")
    await board.marks("last", "e1 g1")
    await board.may_move()
    await board.drag("b4", "c5")
    await board.marks("check", "g1")
    await expect(prompt).to_have_text("Check! Save your king.")


async def test_a_promotion_or_exchange_is_refused_for_its_real_fault(board):
    await board.start("frontier", "7k/1P6/8/8/8/7b/4q3/4KF2 w - -")
    for start, end in (("b7", "b8"), ("e1", "f1")):
        await board.drag(start, end)
        await expect(board.person.prompt).to_contain_text("would be in check")


async def test_the_choosers_for_promotion_the_exchange_and_the_phoenix(phone):
    ann = phone.person
    await phone.start("frontier", "8/1P6/8/7k/8/8/8/4KF2 w - -")
    await phone.tap("e1", "f1")
    await ann.button("Move the Frontier").tap()
    await phone.marks("selected", "f1")
    await phone.tap("e1", "f1")
    await ann.button("Exchange").tap()
    await phone.has("e1", "F")

    await phone.start("phoenix", "2r5/1P6/8/7k/8/8/8/4K3 w - -")
    await phone.tap("b7", "c8")
    await expect(ann.dialog.locator(".button")).to_have_text(["Queen", "Rook", "Bishop", "Phoenix"])
    await ann.is_accessible()
    await phone.keys("Escape")
    await expect(phone.element).to_be_focused()
    await phone.tap("b7", "b8")
    await phone.keys("ArrowLeft Enter")
    await phone.has("b8", "H")

    await phone.may_move()
    await phone.tap("c8", "b8")
    await phone.marks("placing", "a1 b1 c1 d1 f1 g1 h1")
    await phone.tap("c2")
    await expect(ann.prompt).to_have_text("The Phoenix comes back on your own back rank.")
    await phone.tap("e1", "c1")
    await phone.has("c1", "Z")


async def test_dragonchess_on_a_small_phone_asks_before_it_plays_a_tap(phone):
    ann = phone.person
    await phone.start("dragonchess", FIRE_AND_ICE)
    (left, _), (right, _) = await phone.point("2a1"), await phone.point("2b1")
    assert right - left >= 28
    await phone.marks("frozen", "2e5")
    await phone.tap("2e5")
    await expect(ann.prompt).to_contain_text("Mage: Frozen by the Basilisk")

    await phone.tap("1f5")
    await expect(phone.large_level).to_have_attribute("data-level", "1")
    await phone.tap("1f5")
    await phone.marks("afar", "2e5 2g5")
    await expect(phone.element.locator(".chess-count")).to_have_text(["18 moves", "2 moves", ""])
    await phone.tap("2h5")
    await expect(phone.large_level).to_have_attribute("data-level", "2")
    await expect(ann.prompt).to_have_text("Burn the Scarlet Unicorn from afar?")
    await ann.button("Attack").tap()
    await phone.marks("struck", "2g5")
    await phone.has("1f5", "R")

    await phone.may_move()
    await phone.tap("2g8", "3g8", "3g8")
    await phone.has("3g8", "k")


async def test_a_finger_can_drag_a_piece(phone):
    await phone.start("dragonchess")
    touch = await phone.page.context.new_cdp_session(phone.page)
    for phase, squares in (("Start", ["2b1"]), ("Move", ["2b2"]), ("Move", ["2c3"]), ("End", [])):
        points = [dict(zip("xy", await phone.point(one), strict=True)) for one in squares]
        await touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points}
        )
    await phone.has("2c3", "U")


async def test_keys_alone_play_across_levels_and_take_coins(board):
    await board.start("dragonchess", FIRE_AND_ICE)
    await board.element.focus()
    await board.keys("ArrowUp ArrowUp ArrowUp")
    await expect(board.announced).to_contain_text("Ground e5, Scarlet Mage, frozen")
    await board.keys("1 ArrowRight Enter p")
    await board.keys("2 Escape n")
    await expect(board.announced).to_contain_text("Sky f5, Gold Dragon, can move")
    await board.keys("Enter 2 ArrowLeft Enter")
    await expect(board.announced).to_contain_text(
        "Gold: the Dragon on Sky f5 attacks Ground e5 from afar. Mage taken."
    )

    await board.start("nim357")
    await board.element.focus()
    await board.keys("ArrowLeft ArrowDown ArrowDown ArrowDown ArrowUp Enter")
    await expect(board.announced).to_contain_text("Red took 3 from pile C, leaving 3, 5, 4.")


async def test_coins_are_chosen_by_a_tap_or_a_slide_and_then_confirmed(phone):
    ann = phone.person
    await phone.start("nim357", "1/5/7 a")
    await phone.tap("a1", "a1")
    await expect(ann.headline).to_have_text("Blue to move")
    await phone.may_move()
    (middle, y), (right, _) = await phone.point("b1"), await phone.point("c1")
    await phone.press(2 * middle - right, y)
    await expect(ann.prompt).to_have_text("That pile is empty. Choose another.")
    await phone.drag("c7", "c4")
    await ann.button("Take 4").tap()
    await expect(phone.element).to_have_attribute("aria-label", "Three piles of coins: 0, 5, 3")


async def test_a_hint_is_drawn_until_the_move_is_made(board):
    await board.start("frontier", "7k/8/6K1/8/2F5/3F4/8/Q7 b - -", ("cpu:easy", "me"))
    await board.person.button("Hint").click()
    await board.marks("suggested", "h8 g8")
    await board.tap("h8", "g8")
    await board.marks("suggested", "")

    await board.start("nim357", "0/1/4 a", ("me", "cpu:easy"))
    await board.person.button("Hint").click()
    await expect(board.element.locator(".suggested")).to_have_count(4)


async def test_a_spectator_reads_about_a_piece_while_moves_are_animated(visit, connect):
    host = await connect()
    room = await host.create(game="dragonchess", seats=["me", "me"])
    watcher = Board(await visit(f"/r/{room.code}", reduced_motion="no-preference"))
    await watcher.tap("2b8")
    await watcher.marks("way-any", "2a6 2c6")
    await room.move("2a2-2a3")
    await watcher.has("2a3", "W")
    await expect(watcher.element.locator(".away")).to_have_count(0)
    await expect(watcher.person.prompt).to_contain_text("Unicorn: Leaps")
