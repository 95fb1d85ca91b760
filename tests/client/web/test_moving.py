import asyncio
import json

from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.person import RECORD_HOPS, in_browser, script
from tests.client.web.positions import BLOCKED, LADDER, TEN, table

pytestmark = in_browser

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
"""


async def test_a_path_is_numbered_before_the_move_and_everyone_sees_each_landing(visit):
    moving = {"reduced_motion": "no-preference", "before": script(RECORD_HOPS)}
    ann = await visit(**moving)
    cat = await visit(f"/r/{await ann.create('me', 'me', **LADDER)}", **moving)
    await ann.may_move()
    await ann.tap("i4", "e6")
    await ann.sees_landings(3)
    assert await ann.page.evaluate("hops") == []
    await ann.button("Move").click()
    for person in (ann, cat):
        await expect(person.piece("e6")).to_be_visible()
        assert await person.page.evaluate("hops") == ["g4", "g6", "e6"]
        await person.sees_landings(3)


async def test_a_chain_is_laid_out_hop_by_hop_and_may_stop_anywhere(visit):
    ann = await visit(before=script(RECORD_HOPS + COUNT_NOTES))
    await ann.create("me", "me", **LADDER)
    await ann.may_move()
    await ann.tap("i4", "g4", "g6", "e6")
    await ann.sees_landings(3)
    await ann.tap("g6")
    await ann.sees_landings(2)
    await ann.button("Move").click()
    await ann.sees(new_game("diamond", **LADDER).play("i4-g4-g6"))
    assert await ann.page.evaluate("[hops, notes]") == [[], 0]

    await ann.button("Sound").click()
    before = await ann.page.evaluate("notes")
    await ann.play("f2-g2")
    await expect(ann.piece("g2")).to_be_visible()
    assert await ann.page.evaluate("notes") > before


async def test_a_move_that_is_not_allowed_says_why(visit):
    ann = await visit()
    await ann.create("me", "me", **LADDER)
    await ann.may_move()
    for holes, why in {
        "h4": "That isn't your piece.",
        "i4 i6": "Nobody can jump a king.",
        "i5": "That hole is taken.",
        "g4 g3": "A turn is one step or some hops, never both.",
    }.items():
        await ann.tap(*holes.split())
        await expect(ann.prompt).to_have_text(why)


async def test_a_chain_may_pass_through_a_foreign_tip_but_not_stop_there(visit):
    ann = await visit()
    start = table(A="m1", a="l1 l2 k1 k2 k3 j4 e6 e7 f7", B="d1", b="d2 d3 d4 e1 e2 e3 f1 f2 g1")
    await ann.create("me", "me", **start | {"options": {**TEN, "foreign": "pass"}})
    await ann.may_move()
    await ann.tap("e6", "e8")
    await expect(ann.prompt).to_contain_text("Choose the next hop")
    await ann.tap("e8")
    await expect(ann.prompt).to_have_text("You may hop through that tip, but not stop there.")
    await ann.tap("g6", "g6")
    await expect(ann.piece("g6")).to_be_visible()
    await ann.sees_landings(2)


async def test_a_swap_is_offered_and_explained(visit):
    ann = await visit()
    await ann.create("me", "cpu:easy", **BLOCKED)
    await expect(ann.prompt).to_contain_text("you may swap")
    await ann.tap("f4", "d6")
    await expect(ann.prompt).to_have_text("The two trade places.")
    await ann.button("Swap").click()
    await expect(ann.result).to_contain_text("You win!")
    await expect(ann.piece("f4")).to_have_attribute("data-seat", "1")


async def test_a_skipped_turn_is_announced(visit):
    ann = await visit()
    walled_in = table(a="d4 d5 e3 f2 g1 i5", b="d1 d2 d3 e1 e2 f1", c="e4 f3 g2 h2 g5 g6")
    options = {**TEN, "camp": "tip", "king": False}
    await ann.create("me", "me", "me", **walled_in | {"options": options})
    await ann.play("i5-i6")
    await expect(ann.headline).to_have_text("Green to move")
    await expect(ann.toasts).to_contain_text("Yellow has no move, and is skipped.")


async def test_a_finger_may_miss_a_little_or_drag(visit):
    ann = await visit(**PHONE)
    await ann.create("me", "me")
    await ann.may_move()
    await ann.tap("n1")
    # This is nearer to k5, where the piece cannot go, than to l6.
    await ann.tap("l6", right=-0.3, down=-0.52)
    await ann.button("Move").tap()
    await expect(ann.piece("l6")).to_be_visible()

    await ann.may_move()
    screen = await ann.page.context.new_cdp_session(ann.page)
    for kind, hole in (("touchStart", "e4"), ("touchMove", "f4"), ("touchMove", "e6")):
        x, y = await ann.point(hole)
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        await screen.send("Input.dispatchTouchEvent", touch)
    await expect(ann.page.locator(".trail.plan .landing")).to_have_count(1)
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await ann.sees(new_game("diamond").play("n1-l6").play("e4-e6"))


async def test_a_game_is_started_and_played_by_keyboard_alone(visit):
    ann = await visit()
    spoken = ann.page.locator("#announcements")

    async def press(*keys):
        for key in keys:
            await ann.page.keyboard.press(key)

    await press(*["Tab"] * 5, "Enter")
    await ann.may_move()
    await press("Tab", "Tab")
    await expect(ann.page.get_by_role("application")).to_be_focused()
    await press("ArrowDown", "ArrowRight", "ArrowLeft")
    await expect(spoken.locator("p").last).to_have_text("n1, Red piece, can move")
    await press("Enter", "Escape", "Enter", "n")
    await expect(spoken.locator("p").last).to_have_text("l4, empty, can be reached by n1, l4")
    await press("Enter", "Backspace", "n", " ", "Enter")
    await expect(spoken).to_contain_text("Red moved from n1 to l6.")
    await expect(spoken.locator("p").last).to_have_text("Your turn")


async def test_a_move_starts_before_the_server_answers_and_is_rolled_back_if_refused(visit):
    release = asyncio.Event()

    def spoil_the_first_move(socket):
        server = socket.connect_to_server()

        async def forward(text):
            request = json.loads(text)
            if request["type"] == "move" and not release.is_set():
                await release.wait()
                request["move"] = "i4-i6"
            server.send(json.dumps(request))

        socket.on_message(forward)

    async def before(context):
        await context.add_init_script(RECORD_HOPS)
        await context.route_web_socket("**/ws?*", spoil_the_first_move)

    ann = await visit(before=before, reduced_motion="no-preference")
    await ann.create("me", "me", **LADDER)
    await ann.play("i4-g4")
    assert await ann.page.evaluate("hops") == ["g4"]
    release.set()
    await expect(ann.toasts).to_contain_text("Your move wasn't played. Nobody can jump a king.")
    drawn = await ann.piece("i4").evaluate("piece => piece.style.transform")
    assert drawn.startswith("translate(-100px, 173px)")
    await ann.play("i4-h3")
    await ann.sees(new_game("diamond", **LADDER).play("i4-h3"))
