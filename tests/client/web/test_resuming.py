import shutil

import pytest
from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_protocol.values import TimeControl
from tests.client.web.person import RECORD_HOPS, in_browser
from tests.support.waiting import eventually

pytestmark = in_browser

START = new_game("diamond")


async def test_a_seat_outlasts_a_reload_a_server_restart_and_a_restored_backup(
    visit, start_server, tmp_path
):
    data, backup = tmp_path / "data", tmp_path / "backup"
    node = start_server("--data", data)
    ann = await visit(at=node.url)
    ann.expects_outage = True
    await ann.create("me", "me")
    await ann.play("n1-l6")
    await ann.sees(START.play("n1-l6"))
    await ann.page.reload()
    await ann.may_move()

    await ann.tap("e5", "f5")
    node.kill()
    await expect(ann.banner).to_contain_text("Connection lost")
    await ann.button("Move").click()
    shutil.copytree(data, backup)
    node.start()
    await ann.sees(START.play("n1-l6").play("e5-f5"))
    await expect(ann.banner).to_be_empty()

    node.kill()
    start_server("--data", backup, port=node.port)
    await ann.sees(START.play("n1-l6"))
    await ann.play("e4-e6")
    await ann.sees(START.play("n1-l6").play("e4-e6"))


async def test_a_socket_that_died_during_sleep_is_noticed_within_five_seconds_of_waking(
    visit, server, start_proxy, connect
):
    async def before(context):
        await context.add_init_script(RECORD_HOPS)
        await context.clock.install(time=0)

    proxy = start_proxy(server)
    room = await (await connect()).create("diamond", ["me", "me"])
    cat = await visit(f"/r/{room.code}", proxy.url, before, reduced_motion="no-preference")
    await expect(cat.page.locator(".audience")).to_have_text("1 watching")
    proxy.silence(new_too=True)
    state = START
    for _ in range(4):
        move = state.legal_moves()[0]
        await room.move(move)
        state = state.play(move)

    await cat.page.clock.pause_at(3600)
    await cat.page.clock.run_for(5000)
    await expect(cat.banner).to_contain_text("Connection lost")
    proxy.resume()
    await cat.page.clock.resume()
    await cat.sees(state)
    await expect(cat.banner).to_be_empty()
    assert await cat.page.evaluate("hops") == []


@pytest.mark.parametrize(
    ("data", "direction"),
    [(b'"type":"move"', "up"), (b'"type":"moved"', "down")],
    ids=["before it arrives", "after the commit"],
)
async def test_a_move_is_played_once_when_the_socket_is_cut(
    visit, server, start_proxy, connect, data, direction
):
    proxy = start_proxy(server)
    ann = await visit(at=proxy.url)
    code = await ann.create("me", "me")
    trap = proxy.cut_at(data, direction)
    await ann.play("n1-l6")
    await ann.play("e5-f5")
    await ann.sees(START.play("n1-l6").play("e5-f5"))
    assert trap.fired
    assert (await (await connect()).watch(code)).state.moves == ("n1-l6", "e5-f5")
    assert "wasn't played" not in await ann.toasts.inner_text()


async def test_a_request_that_is_put_off_is_sent_again_under_the_same_id(visit, start_server):
    node = start_server("--limit", "request_burst=10", "--limit", "requests_per_second=80")
    sent = []

    async def before(context):
        def listen(socket):
            socket.on("framesent", sent.append)

        context.on("page", lambda page: page.on("websocket", listen))

    ann = await visit("/#/help", node.url, before)
    await expect(ann.page.locator(".whole-board")).to_have_count(5)
    assert len(set(sent)) < len(sent)


async def test_a_takeback_returns_the_board_to_the_earlier_position(visit, connect):
    ann = await visit()
    code = await ann.create("me", "me")
    await ann.play("n1-l6")
    await ann.sees(START.play("n1-l6"))
    await (await (await connect(token=await ann.token())).watch(code)).propose("takeback")
    await ann.sees(START)
    await expect(ann.headline).to_have_text("Red to move")
    await ann.play("m5-l5")
    await ann.sees(START.play("m5-l5"))


async def test_the_folded_room_equals_the_servers_snapshot_after_every_kind_of_event(
    visit, connect
):
    clock = TimeControl(total_ms=600_000)
    ann = await (await connect()).create("diamond", ["me", "open"], clock=clock)
    cat = await visit()
    await cat.page.evaluate(
        """async (code) => {
            const { Feed } = await import("/net/feed.js");
            const { Connection } = await import("/net/connection.js");
            const url = `ws://${location.host}/ws`;
            const [first, second] = [0, 1].map(() => new Connection(url, () => ({})));
            const open = (connection, signal) => new Promise((resolve) => {
                const feed = new Feed(connection, code, signal);
                feed.events.on(() => resolve(feed));
            });
            const folding = await open(first, new AbortController().signal);
            window.both = async () => {
                const brief = new AbortController();
                const { room } = await open(second, brief.signal);
                brief.abort();
                return room.seq === folding.room.seq && [folding.room, room];
            };
        }""",
        ann.code,
    )

    async def agrees():
        folded, snapshot = await eventually(lambda: cat.page.evaluate("both()"))
        for room in (folded, snapshot):
            room["last"].setdefault("covered", False)
            room.setdefault("legal", None)
        assert folded == snapshot

    ben = await (await connect(name="Ben")).join(ann.code)
    await agrees()
    for step in (
        lambda: ann.configure(cover_after_ms=None),
        lambda: ann.move("n1-l6"),
        lambda: ben.propose("draw"),
        lambda: ben.answer(False),
        ann.handover,
        lambda: ann.propose("takeback"),
        lambda: ben.answer(True),
        ben.resign,
        ann.rematch,
    ):
        await eventually(lambda: ann.state.seq == ben.state.seq)
        await step()
        await agrees()
