"""Takebacks, draws and rematches."""

from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import in_browser
from tests.client.web.positions import BLOCKED

pytestmark = in_browser

START = new_game("diamond")


async def test_a_takeback_is_asked_withdrawn_throttled_and_granted(visit, connect):
    ann = await visit(viewport={"width": 360, "height": 640})
    ben = await (await connect(name="Ben")).join(await ann.create("me", "open"))
    await expect(ann.button("Undo")).to_be_disabled()
    await ann.play("n1-l6")
    await ann.button("Undo").click()
    await expect(ann.prompt).to_have_text("Waiting for an answer…")
    await ann.button("Withdraw").click()
    await ann.button("Undo").click()
    await expect(ann.toasts).to_contain_text("You can ask again in")

    await ben.move("e5-f5")
    await ann.may_move()
    board = await ann.page.locator(".diamond").bounding_box()
    await ben.propose("takeback")
    await expect(ann.question).to_have_text("Ben asks to take back a move.")
    await expect(ann.button("Accept")).to_be_enabled()
    assert await ann.page.locator(".diamond").bounding_box() == board
    await ann.is_accessible()
    await ann.button("Accept").click()
    await ann.sees(START.play("n1-l6"))
    await expect(ann.toasts).to_contain_text("Ben took back a move.")


async def test_a_draw_is_declined_then_agreed_and_the_rematch_takes_spectators_along(
    visit, connect
):
    ann = await visit()
    code = await ann.create("me", "open")
    ben = await (await connect(name="Ben")).join(code)
    cat = await visit(f"/r/{code}")
    await ben.propose("draw")
    await expect(cat.toasts).to_contain_text("Ben offers a draw.")
    await expect(cat.question).to_have_count(0)
    await ann.button("Decline").click()
    await expect(cat.toasts).to_contain_text("The draw was declined.")
    await ann.choose("Offer a draw")
    await ben.wait_for(lambda: ben.state.offer and ben.state.offer.seat == 0)
    await ben.answer(True)
    await expect(ann.result).to_contain_text("It's a drawThe players agreed to a draw.")

    await ann.button("See the board").click()
    following = await ben.rematch()
    await expect(ann.result).to_contain_text("Ben wants a rematch!")
    await ann.is_accessible()
    await cat.page.wait_for_url(f"**/r/{following.code}")
    await expect(cat.seats.first).to_contain_text("Seat kept")
    await expect(cat.button("Take a seat")).to_be_hidden()
    await ann.button("Accept").click()
    for person in (ann, cat):
        await expect(person.headline).to_have_text("Ben to move")
    assert ann.code == following.code


async def test_a_rematch_can_be_declined_by_either_side(visit, connect):
    ann, client = await visit(), await connect(name="Ben")
    ben = await client.join(await ann.create("me", "open"))
    await ben.resign()
    await expect(ann.result).to_contain_text("You win!Ben resigned.")
    await ann.button("Rematch").click()
    await expect(ann.page.locator(".table-top")).to_contain_text("Waiting for Ben to accept.")
    await (await client.watch(ann.code)).leave()
    await expect(ann.toasts).to_contain_text("Ben declined the rematch.")
    await expect(ann.button("Copy link")).to_be_visible()

    ben = await client.join(ann.code)
    await ben.resign()
    following = await ben.rematch()
    await ann.button("Decline").click()
    await following.wait_for(lambda: following.state.seats[0].player is None)
    await expect(ann.page.get_by_role("link", name="Watch the next game")).to_be_visible()


async def test_against_a_cpu_a_takeback_is_at_once_and_the_end_leads_on(visit):
    ann = await visit()
    await ann.create("me", "cpu:easy")
    await ann.play("n1-l6")
    await expect(ann.page.locator("#announcements")).to_contain_text("Yellow ")
    await ann.button("Menu").click()
    replay = ann.page.get_by_role("link", name="Replay")
    await expect(replay).to_have_attribute("href", f"/#/replay/{ann.code}")
    await ann.button("Close").click()
    await ann.button("Undo").click()
    await ann.sees(START)

    code = await ann.create("me", "cpu:easy", **BLOCKED)
    await ann.play("f4~d6")
    await expect(replay).to_have_attribute("href", f"/#/replay/{code}")
    review = ann.page.get_by_role("link", name="Review")
    await expect(review).to_have_attribute("href", f"/#/review/{code}")
    await ann.button("Play again").click()
    await ann.page.wait_for_url(lambda url: "/r/" in url and code not in url)


async def test_giving_up_the_puzzle_is_no_win(visit):
    ann = await visit()
    await ann.create("me")
    await ann.choose("Resign")
    await ann.dialog.locator(".danger").click()
    await expect(ann.result).to_contain_text("Game overYou resigned.")


async def test_a_japanese_spectator_is_told_of_a_takeback_and_not_asked(visit, connect):
    ann = await visit(locale="ja")
    code = await ann.create("open", "me")
    ben = await (await connect(name="Ben")).join(code)
    cat = await visit(f"/r/{code}", locale="ja")
    await ben.move("n1-l6")
    await ben.propose("takeback")
    await expect(ann.question).to_contain_text("1手戻していい")
    await expect(cat.toasts).to_contain_text("Benが「待った」をお願いしています。")


async def test_while_a_rematch_is_pending_both_can_chat_and_the_asker_is_online(visit):
    wide = {"viewport": {"width": 1280, "height": 720}}
    ann = await visit(**wide)
    code = await ann.create("me", "open")
    ben = await visit(f"/r/{code}", **wide)
    await ben.button("Take a seat").click()
    await ben.choose("Resign")
    await ben.dialog.locator(".danger").click()
    await ann.button("Rematch").click()
    await expect(ann.page.locator(".table-top")).to_contain_text("Waiting for Yellow to accept.")
    await ann.button("Chat").click()
    await ann.button("Hello!").click()
    await expect(ben.page.locator(".chat-log p")).to_have_text(["Red Hello!"])
    await ben.button("Hello!").click()
    await expect(ann.page.locator(".chat-log p")).to_have_text(["Red Hello!", "Yellow Hello!"])
    await expect(ben.seats.first).to_contain_text("Online")

    following = ann.code
    await ann.page.go_back()
    await ann.page.get_by_role("link", name="Go to the rematch").wait_for()
    await ben.button("Accept").click()
    await ann.page.wait_for_url(f"**/r/{following}")
    await expect(ben.page.locator(".chat-log p")).to_have_count(2)


async def test_a_rematch_whose_asker_has_gone_says_so_and_a_cpu_can_step_in(visit, connect):
    ann, client = await visit(), await connect(name="Ben")
    ben = await client.join(await ann.create("me", "open", clock={"total_ms": 60_000}))
    await ben.resign()
    following = await ben.rematch()
    await following.unwatch()
    await ann.button("Accept").click()
    await expect(ann.page.locator(".table-top h2")).to_have_text("Waiting for Ben")
    await expect(ann.page.locator(".clock[data-state=running]")).to_have_count(0)
    await ann.is_accessible()
    await ann.button("Let a CPU take their place").click()
    await expect(ann.headline).to_have_text("Your turn")
    await expect(ann.page.locator(".table-top")).to_be_empty()
    assert (await client.join(following.code)).my_seats == (1,)


async def test_running_out_of_time_against_a_bare_king_says_why_it_is_a_draw(visit):
    ann = await visit()
    position = "4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1"
    await ann.create("me", "cpu:easy", game="frontier", position=position, clock={"total_ms": 1000})
    await expect(ann.result).to_contain_text(
        "It's a drawYou ran out of time. A king alone cannot win, so it is a draw."
    )


async def test_an_asker_who_went_back_to_the_replay_is_called_to_the_rematch(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open")
    ben = await (await connect(name="Ben")).join(code)
    await ann.play("n1-l6")
    await ben.wait_for(lambda: ben.my_turn)
    await ben.resign()
    await ann.button("Rematch").click()
    await ann.page.get_by_text("Waiting for Ben to accept.").wait_for()
    await ann.page.go_back()
    await ann.follow("Replay")
    await ann.page.locator(".replay-layout").wait_for()
    following = await ben.rematch()
    await following.move((await following.legal()).moves[0])
    await expect(ann.page.locator(".reminder [role=status]")).to_have_text("Your turn")
    await ann.page.locator(".reminder a").click()
    await ann.page.wait_for_url(f"**/r/{following.code}")
