"""Playing with no network. The tests are few and long, as each page must start Python."""

import re
from random import Random

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from hopstar_server.node.rooms import entries
from hopstar_server.store.contract import EMPTY
from tests.client.web.boards import SMALL_PHONE
from tests.client.web.downloading import download, ignore_failed_fetches, skip_preparing
from tests.client.web.offline import (
    READ_DATABASE,
    STARTING_MS,
    as_if_downloaded,
    cut_off,
    go_to,
    installed_browser,
    start_python,
)
from tests.client.web.person import Person, in_browser
from tests.client.web.positions import TEN
from tests.client.web.test_devices import ARRIVED
from tests.client.web.test_puzzles import solve
from tests.support.waiting import eventually

pytestmark = [in_browser, pytest.mark.timeout(400)]

NEEDS_NETWORK = "That needs the network."
IS_FULL = """async () => {
    const { Database } = await import("/base/databases.js");
    const database = new Database("filler", ["values"]);
    const writing = database.transact("readwrite", ({ values }) => values.put("x", 1));
    return writing.then(() => false, () => true);
}"""
choose = GAMES["diamond"].players["strong"]


async def stored(person, code):
    """The room as it was last shown, and the events of its log."""
    [found] = (
        one for one in await person.page.evaluate(READ_DATABASE) if one["shown"]["room"] == code
    )
    log = entries.decode(EMPTY, list(map(bytes.fromhex, found["entries"])))
    return found["shown"], [entry.event for entry in log]


async def state_of(person, code):
    shown, events = await stored(person, code)
    position = next(one.position for one in reversed(events) if hasattr(one, "position"))
    return new_game("diamond", shown["options"], position)


async def state_on_server(person, code):
    exported = await ask(person, "export", room=code)
    return new_game("diamond", exported["options"], exported["frames"][-1]["position"])


async def note_of(person, code):
    games = await person.page.evaluate(READ_DATABASE)
    return next(one["note"] for one in games if one["shown"]["room"] == code)


async def sent_as(person, code):
    """Wait until a local game is on the server, and give its code there."""

    async def sent():
        return (await note_of(person, code)).get("sent")

    return await eventually(sent)


async def send_all(person):
    await person.page.evaluate("import('/local/outbox.js').then(({ sendAll }) => sendAll())")


async def ask(person, kind, **fields):
    """The server's reply, or the code of its refusal."""
    return await person.page.evaluate(
        """async ([kind, fields]) => {
            const { connection } = await import("/net/session.js");
            return connection.ask(kind, fields).catch(({ failure }) => failure.code);
        }""",
        [kind, fields],
    )


async def second_device(person, visit, server):
    tablet = await visit(f"/#/link/{(await ask(person, 'link'))['code']}", at=server.url)
    await tablet.page.get_by_role("button", name="Yes, ").click()
    await expect(tablet.toasts).to_contain_text(ARRIVED)
    return tablet


async def play_turn(person, code):
    """Play a good move, and wait for the CPU's answer. False once the game is over."""
    await person.page.locator(".diamond.offering, .result:visible").first.wait_for()
    if await person.result.is_visible():
        return False
    state = await state_of(person, code)
    await person.sees(state)
    move = choose(state, Random(1), 0.01)
    await person.play(move)
    await expect(person.piece(re.split("[-~]", move)[-1])).to_have_attribute("data-seat", "0")
    return True


async def test_a_whole_game_outlasts_the_server_and_the_browser(
    chromium, start_offline_server, tmp_path, visit
):
    server = start_offline_server()
    async with installed_browser(chromium.browser_type, tmp_path, server.url) as ann:
        await download(ann)
        await ann.page.evaluate("import('/local/prepare.js').then(({ prepare }) => prepare())")
        server.kill()
        await ann.go("/")
        await ann.page.locator(".home-board [data-piece]").first.wait_for()
        await ann.page.get_by_role("button", name="Play the CPU").tap()
        await ann.play("n1-l6")
        await expect(ann.piece("l6")).to_be_visible()
        unfinished = ann.code
        code = await ann.create("me", "cpu:easy", options=TEN)
        for _ in range(2):
            await play_turn(ann, code)
        await ann.may_move()
        before = await state_of(ann, code)
        ignore_failed_fetches(ann)
        assert ann.errors == []

    async with installed_browser(chromium.browser_type, tmp_path, server.url) as ann:
        await ann.go(f"/r/{code}")
        await ann.sees(before)
        other = Person(await ann.page.context.new_page(), touch=True)
        await other.go(f"/r/{code}")
        await play_turn(other, code)
        await other.may_move()
        await ann.sees(await state_of(ann, code))
        await other.page.close()
        while await play_turn(ann, code):
            pass
        shown, events = await stored(ann, code)
        assert events[-1].reason == shown["reason"] == "finished"

        await ann.follow("Replay")
        await ann.sees(new_game("diamond", shown["options"]))
        await ann.page.go_back()
        await ann.button("Play again").tap()
        await expect(ann.page).to_have_url(re.compile(f"/r/(?!{code})L"))
        await ann.may_move()

        await go_to(ann, "/#/history")
        await expect(ann.page.locator("h1")).to_have_text(NEEDS_NETWORK)
        server.start()
        await expect(ann.page.locator(".history .summary")).to_have_count(1, timeout=STARTING_MS)
        sent = await sent_as(ann, code)
        await ann.go("/")
        await ann.page.locator(f"#game-{unfinished}").wait_for()
        await send_all(ann)
        tablet = await second_device(ann, visit, server)
        await tablet.go("/#/history")
        await expect(tablet.page.locator(".summary")).to_have_count(1)
        await tablet.go(f"/r/{sent}")
        await tablet.sees(await state_of(ann, code))

        await ann.page.locator(f"#game-{unfinished}").tap()
        await ann.may_move()
        await expect(ann.piece("l6")).to_be_visible()
        await ann.create("me", "cpu:easy")
        assert not ann.code.startswith("L")
        ignore_failed_fetches(ann)
        assert ann.errors == []


async def test_all_that_needs_nobody_else_works_and_the_rest_says_why(visit, start_offline_server):
    ann = await visit(at=start_offline_server().url, before=cut_off, **SMALL_PHONE)
    await start_python(ann)
    page = ann.page

    for game in GAMES:
        code = await ann.create("me", "cpu:easy", game=game, clock={"total_ms": 600_000})
        await expect(page.locator(".clock").first).to_contain_text(re.compile("9:|10:"))
        await ann.button("Hint").tap()
        await ann.button("Play it").tap()
        await page.wait_for_function(
            """(code) => JSON.parse(localStorage["hopstar.v1.games"])
                .some(({ room, ply }) => room === code && ply === 2)""",
            arg=code,
        )
        await ann.button("Undo").tap()
        await expect(ann.button("Undo")).to_have_attribute("aria-disabled", "true")

    await go_to(ann, "/#/new/diamond/cpu")
    await page.check("#level-master")
    await expect(page.locator(".setup")).to_contain_text("For now you will play Strong.")
    await ann.button("Start game").tap()
    await expect(ann.seats.nth(1)).to_contain_text("Strong")
    await go_to(ann, "/")
    await expect(page.get_by_role("button", name="Play the CPU")).to_contain_text("Strong")
    await ann.is_accessible()
    await ann.follow("Pass and play")
    await ann.button("Start game").tap()
    await ann.play("n1-l6")
    await expect(ann.headline).to_have_text("Yellow to move")
    shared = ann.code

    await go_to(ann, "/#/help")
    await ann.button("Try it").tap()
    await ann.play("g4-f5")
    await expect(ann.button("Next")).to_be_visible()
    await go_to(ann, "/#/analysis/diamond")
    await expect(page.locator("main")).to_contain_text(NEEDS_NETWORK)
    await ann.play("n1-l6")
    await expect(page).to_have_url(re.compile("moves=n1-l6"))
    for kind in ("daily", "practice"):
        await go_to(ann, f"/#/puzzles/{kind}")
        await solve(ann)

    for address in ("/#/lobby", "/#/clubs", "/#/devices", f"/#/review/{shared}", "/r/BCDFGHJKMN"):
        await go_to(ann, address)
        await expect(page.locator("h1")).to_have_text(NEEDS_NETWORK)
    await ann.follow("Games on this device")
    await expect(page.locator(".summary")).to_have_count(len(GAMES) + 2)
    await ann.is_accessible()
    await page.locator(f"[aria-describedby=game-{shared}]").tap()
    await ann.dialog.get_by_role("button", name="Delete").tap()
    await expect(page.locator(".summary")).to_have_count(len(GAMES) + 1)
    assert shared not in str(await page.evaluate(READ_DATABASE))


async def test_a_game_goes_on_here_when_the_network_drops_and_is_one_game_afterwards(
    visit, start_offline_server
):
    server = start_offline_server()
    ann = await visit(at=server.url, before=skip_preparing, **SMALL_PHONE)
    ann.expects_outage = True
    await download(ann)
    await start_python(ann)
    rated = await ann.create("me", "cpu:easy", rated=True)
    options = {"handicap": "2-0", "first": 1}
    original = await ann.create("me", "cpu:1dan", options=options, colors=["green", "red"])
    await ann.may_move()
    await ann.play(choose(await state_on_server(ann, original), Random(1), 0.01))
    await ann.page.locator(".action[data-icon=undo][aria-disabled=false]").wait_for()
    await ann.may_move()
    before = await state_on_server(ann, original)
    other = Person(await ann.page.context.new_page(), touch=True)
    await other.go(f"/r/{rated}")
    await other.may_move()

    server.kill()
    await expect(ann.question).to_contain_text("The network has gone")
    await expect(other.banner).not_to_be_empty()
    await expect(other.question).to_have_count(0)
    await other.page.close()
    await ann.is_accessible()
    await ann.button("Go on here").tap()
    await expect(ann.toasts).to_contain_text("so this one is 10 kyu")
    await expect(ann.page).to_have_url(re.compile("/r/L"))
    await ann.sees(before)
    await expect(ann.banner).to_be_empty()
    await expect(ann.seats.nth(1)).to_contain_text("10 kyu")
    await play_turn(ann, ann.code)
    await ann.may_move()

    server.start()
    await ann.choose("Resign")
    await ann.dialog.get_by_role("button").last.click()
    sent = await sent_as(ann, ann.code)
    await expect(ann.result).to_be_visible()
    games = {game["room"]: game for game in (await ask(ann, "games"))["games"]}
    assert games.keys() <= {rated, sent}
    assert (games[sent]["ply"], games[sent]["offline"], games[sent]["rated"]) == (5, True, False)
    assert [seat["color"] for seat in games[sent]["seats"]] == ["green", "red"]
    assert await ask(ann, "export", room=original) == "unknown_room"
    ignore_failed_fetches(ann)


async def test_a_refused_game_stays_and_says_so_while_old_sent_ones_go(visit, start_offline_server):
    ann = await visit(at=start_offline_server().url, before=as_if_downloaded, **SMALL_PHONE)
    await start_python(ann)
    code = await ann.page.evaluate(
        """async () => {
            const { worker } = await import("/local/routing.js");
            const { shelf, DATABASE } = await import("/local/logs.js");
            return navigator.locks.request(`${DATABASE}.outbox`, async () => {
                const plan = { game: "diamond", seats: ["me", "cpu:easy"] };
                const { room } = await worker.request("create", plan);
                const ended = new Promise((resolve) => worker.ended.on(resolve));
                await Promise.all([worker.request("resign", { room }), ended]);
                const upload = { ...(await worker.describe(room)), ended_at: 1 };
                await shelf.setNote(room, { upload });
                return room;
            });
        }"""
    )
    sent = await ann.page.evaluate(
        """async () => {
            const { worker } = await import("/local/routing.js");
            const { shelf } = await import("/local/logs.js");
            const rooms = [];
            while (rooms.length < 22) {
                const plan = { game: "nim357", seats: ["me", "me"] };
                const { room } = await worker.request("create", plan);
                await shelf.setNote(room, { sent: "BCDFGHJKMN" });
                rooms.push(room);
            }
            return rooms;
        }"""
    )
    await send_all(ann)
    assert await note_of(ann, code) == {"refused": "too_old"}
    kept = {game["shown"]["room"] for game in await ann.page.evaluate(READ_DATABASE)}
    assert kept == {code, *sent[2:]}
    await go_to(ann, "/#/local")
    await expect(ann.page.locator(".summaries")).to_contain_text("it is only here")


async def test_a_move_that_finds_storage_full_is_put_back(visit, start_offline_server):
    server = start_offline_server()
    ann = await visit(at=server.url, before=cut_off, **SMALL_PHONE)
    tools = await ann.page.context.new_cdp_session(ann.page)
    await start_python(ann)
    code = await ann.create("me", "me")
    await tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 1})
    # Chromium goes by the space that it last found, for up to half a minute.
    await eventually(lambda: ann.page.evaluate(IS_FULL), timeout=60)
    await ann.play("n1-l6")
    await expect(ann.toasts).to_contain_text("storage is full")
    await ann.sees(new_game("diamond"))
    assert len((await stored(ann, code))[1]) == 2

    await tools.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    await ann.play("n1-l6")
    await expect(ann.headline).to_have_text("Yellow to move")


async def test_without_its_runtime_a_browser_says_so(visit):
    ann = await visit(before=cut_off)
    await ann.page.get_by_role("button", name="Play the CPU").click()
    await expect(ann.toasts).to_contain_text("Offline play could not start")
    await expect(ann.page.locator(".curtain")).to_have_count(0)
    ann.errors[:] = [error for error in ann.errors if "404" not in error]
