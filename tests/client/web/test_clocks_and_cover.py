import json
import re

from playwright.async_api import expect

from hopstar_protocol.values import TimeControl
from tests.client.web.person import in_browser

pytestmark = in_browser

RESET_THE_DEVICES_CLOCK = "{ const now = Date.now; Date.now = () => now() - 3_600_000; }"


async def seconds_on(clock):
    minutes, seconds = (await clock.inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


async def test_a_clock_ignores_the_devices_time_and_shows_the_pause_of_a_restart(
    visit, connect, redis_server, start_server
):
    node = start_server("--redis", redis_server.url)
    ann = await visit(at=node.url)
    ann.expects_outage = True
    code = await ann.create("me", "open", clock={"total_ms": 600_000, "increment_ms": 60_000})
    await expect(ann.prompt).to_contain_text("10 min + 1 min")
    await (await connect(name="Robo", bot=True)).join(code)
    cat = await visit(f"/r/{code}")
    await expect(cat.seats.nth(1)).to_contain_text("RoboBot")
    mine, theirs = (ann.page.get_by_role("timer").nth(seat) for seat in (0, 1))
    await ann.page.evaluate(RESET_THE_DEVICES_CLOCK)
    await expect(mine).not_to_have_text("10:00")
    assert 540 < await seconds_on(mine) < 600
    await expect(theirs).to_have_text("10:00")

    node.terminate()
    await expect(cat.page.get_by_role("timer", name="Time left for Red, paused")).to_be_visible()
    await expect(cat.prompt).to_contain_text("The clock is paused")
    node.start()
    await ann.play("n1-l6")
    await expect(theirs).to_have_attribute("data-state", "running")
    assert 600 < await seconds_on(mine) <= 660
    await expect(cat.page.get_by_role("timer").first).to_have_text(await mine.inner_text())


async def test_low_time_is_shown_and_running_out_is_told_for_both_kinds_of_clock(visit):
    ann = await visit()
    await ann.create("me", "cpu:easy", clock={"per_move_ms": 1500})
    await expect(ann.toasts).to_contain_text("Time was up, so a CPU moved for you.")
    await expect(ann.page.get_by_role("timer")).to_have_count(1)

    await ann.create("me", "me", clock={"total_ms": 1500})
    await expect(ann.result).to_contain_text("Yellow wins!Red ran out of time.")
    await expect(ann.page.locator("#announcements")).to_contain_text(re.compile(r"Only \d s left"))
    await expect(ann.page.locator(".clock.low")).to_have_text(["0:00"])
    await expect(ann.seats.first).to_contain_text("Out of time")


async def test_the_table_is_told_of_seat_cover_and_so_is_the_player_who_returns(visit, connect):
    ann = await visit()
    code = await ann.create("me", "open", cover_after_ms=1000)
    ben = await visit(f"/r/{code}")
    await ben.button("Take a seat").click()
    await ann.may_move()
    await ben.follow("Hopstar")
    await expect(ann.toasts).to_contain_text("Yellow is away, so a CPU moves for them.")
    await expect(ann.seats.nth(1)).to_contain_text("CPU covering")
    room = await (await connect()).watch(code)
    for ply, move in ((2, "n1-l6"), (4, "m5-l5")):
        await ann.play(move)
        await room.wait_for(lambda ply=ply: room.state.ply == ply)

    await ben.page.go_back()
    await expect(ben.question).to_have_text("Welcome back! A CPU made 2 moves for you.")
    await expect(ann.toasts).to_contain_text("Yellow is back.")
    await ben.button("OK").click()
    await expect(ben.button("Menu")).to_be_visible()


async def test_a_player_whose_connection_was_cut_is_told_of_the_move_made_meanwhile(
    visit, connect, server, start_proxy
):
    proxy = start_proxy(server)
    clock = TimeControl(total_ms=600_000)
    room = await (await connect()).create(
        "diamond", ["me", "open"], cover_after_ms=1000, cpu_pace_ms=0, clock=clock
    )
    ben = await visit(f"/r/{room.code}", proxy.url)
    ben.expects_outage = True
    await ben.button("Take a seat").click()
    await ben.button("Chat").wait_for()
    await room.wait_for(lambda: room.my_turn)
    proxy.silence(new_too=True)
    proxy.cut()
    await room.move("n1-l6")
    await room.wait_for(lambda: room.state.ply == 2)
    proxy.resume()
    proxy.cut()
    await expect(ben.question).to_have_text("Welcome back! A CPU made 1 move for you.")


async def test_a_clock_stands_still_while_its_node_restarts(visit, redis_server, start_server):
    node = start_server("--redis", redis_server.url)
    ann = await visit(at=node.url, before=lambda context: context.clock.install())
    ann.expects_outage = True
    await ann.create("me", "cpu:easy", clock={"total_ms": 600_000})
    clock = ann.page.get_by_role("timer")
    await expect(clock).to_have_attribute("data-state", "running")
    node.terminate()
    await expect(clock).to_have_attribute("data-state", "paused")
    before = await clock.inner_text()
    await ann.page.clock.run_for(3000)
    assert await clock.inner_text() == before
    node.start()
    await expect(clock).to_have_attribute("data-state", "running")


async def test_a_player_who_ran_out_of_time_at_the_table_is_not_welcomed_back(visit, connect):
    ann = await visit()
    room = await (await connect()).join(await ann.create("me", "open", clock={"per_move_ms": 1500}))
    await expect(ann.toasts).to_contain_text("Time was up, so a CPU moved for you.")
    await ann.follow("What's new")
    await ann.page.locator(".changes").wait_for()
    ply = room.state.ply
    await room.wait_for(lambda: room.state.ply >= ply + 2)
    await ann.page.go_back()
    await expect(ann.question).to_have_text(re.compile(r"^A CPU made \d moves? for you\.$"))


async def test_a_clock_stands_still_while_a_move_waits_for_the_store(visit):
    is_down = True

    def between(page_side):
        server_side = page_side.connect_to_server()

        def from_page(text):
            request = json.loads(text)
            if is_down and request["type"] == "move":
                refusal = {"type": "error", "id": request["id"], "code": "unavailable"}
                page_side.send(json.dumps(refusal | {"retry_after_ms": 200}))
            else:
                server_side.send(text)

        page_side.on_message(from_page)

    ann = await visit(before=lambda context: context.route_web_socket("**/ws?*", between))
    await ann.create("me", "me", clock={"total_ms": 600_000})
    await ann.play("n1-l6")
    clocks = ann.page.get_by_role("timer")
    await expect(clocks.first).to_have_attribute("data-state", "paused")
    is_down = False
    await expect(clocks.last).to_have_attribute("data-state", "running")
