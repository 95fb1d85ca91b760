import json
import re

from playwright.async_api import expect

from hopstar_engine import new_game
from tests.client.web.boards import Board
from tests.client.web.person import in_browser
from tests.client.web.positions import BLOCKED
from tests.support.waiting import eventually

pytestmark = in_browser


async def test_a_hint_is_there_only_when_allowed_and_can_be_played(visit, connect):
    ann = await visit()
    await (await connect()).join(await ann.create("me", "open", **BLOCKED))
    await ann.may_move()
    await expect(ann.button("Hint")).to_be_hidden()
    await ann.choose("Room settings")
    await ann.page.click("#room-hints-true")
    await ann.button("Close").click()
    await ann.button("Hint").click()
    await ann.button("Play it").click()
    await expect(ann.result).to_contain_text("You win!")


async def test_a_slow_coach_keeps_the_socket_and_a_spent_quota_is_told_once(visit):
    sockets, hints, pongs = [], [], []

    def between(page_side):
        """Holds back each `hint`, and passes on all else."""
        server_side = page_side.connect_to_server()
        sockets.append(page_side)

        def from_page(text):
            is_hint = json.loads(text)["type"] == "hint"
            (hints.append if is_hint else server_side.send)(text)

        def from_server(text):
            page_side.send(text)
            if json.loads(text).keys() == {"type", "id", "now"}:
                pongs.append(text)

        page_side.on_message(from_page)
        server_side.on_message(from_server)

    async def before(context):
        await context.clock.install()
        await context.route_web_socket("**/ws?*", between)

    ann = await visit(before=before)
    await ann.create("me", "cpu:easy")
    await ann.may_move()
    pongs.clear()
    await ann.button("Hint").click()
    await eventually(lambda: hints and pongs)
    await expect(ann.button("Hint")).to_have_attribute("aria-busy", "true")
    await ann.page.clock.run_for(6000)

    refusal = {"code": "rate_limited", "reason": "coach", "retry_after_ms": 170_000}
    sockets[0].send(json.dumps({"type": "error", "id": json.loads(hints[0])["id"], **refusal}))
    await expect(ann.toasts).to_contain_text("The coach needs a rest. Try again in 3 min.")
    await expect(ann.button("Hint")).not_to_have_attribute("aria-busy", "true")
    assert (len(sockets), len(hints)) == (1, 1)


async def test_a_hint_is_read_aloud_in_words(visit):
    ann = await visit()
    for game, fields, words in (
        ("diamond", BLOCKED, "Hint: Swap the pieces on f4 and d6."),
        ("nim357", {}, re.compile(r"Hint: Take \d from pile [ABC]\.")),
        ("frontier", {}, re.compile(r"Hint: Move the \w+ from \w\d to \w\d\.")),
    ):
        await ann.create("me", "cpu:easy", game=game, **fields)
        await ann.button("Hint").click()
        await expect(ann.page.locator("#announcements")).to_contain_text(words)


ADVISE = """async ([id, move, position, layout]) => {
    const { loadGame } = await import("/games/registry.js");
    return (await loadGame(id)).advise(move, { position }, layout);
}"""


async def test_a_hint_says_what_is_special_about_a_chess_move(visit):
    ann = await visit()
    for game, position, move, path, words in (
        ("frontier", "4k3/P7/8/8/8/8/8/4K3", "a7a8q", ["a7", "a8"], "promote to queen"),
        ("phoenix", "4k3/8/8/8/8/8/8/4K3", "H@c1", ["c1"], "place the phoenix on c1"),
        ("scorpion", "4k3/8/8/8/8/8/8/3QK3", "e1d1s", ["e1", "d1"], "swap the pieces"),
        (
            "dragonchess",
            "12/" * 7 + "2R9 " + "12/" * 7 + "2o9",
            "1c1-2c1",
            ["1c1", "2c1"],
            "from afar",
        ),
    ):
        given = [game, {"move": move, "path": path}, position, new_game(game).layout()]
        assert words in (await ann.page.evaluate(ADVISE, given)).lower()


async def test_a_hint_in_any_game_has_words_and_can_be_put_away_or_played(visit):
    ann = await visit()
    board = Board(ann)
    await board.start("frontier", "7k/8/6K1/8/2F5/3F4/8/Q7 b - -", ("cpu:easy", "me"))
    await board.tap("h8")
    await ann.button("Hint").click()
    await expect(ann.prompt).to_have_text("Move the King from h8 to g8.")
    await board.tap("a1")
    await expect(ann.prompt).to_contain_text("Queen")
    await board.tap("a1")
    await ann.button("Cancel").click()
    await board.marks("suggested", "")
    await expect(ann.prompt).to_have_text("Check! Save your king.")
    await ann.button("Hint").click()
    await ann.button("Play it").click()
    await expect(board.announced).to_contain_text("King from h8 to g8")

    await board.start("nim357", "0/1/4 a", ("me", "cpu:easy"))
    await ann.button("Hint").click()
    await expect(ann.prompt).to_have_text("Take 4 from pile C.")
    await ann.button("Play it").click()
    await expect(ann.result).to_contain_text("You win!")
