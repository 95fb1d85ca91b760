"""What the page's socket says, and which address it has."""

import json

from playwright.async_api import expect

from hopstar_engine import new_game
from hopstar_server.node.capacity import CONNECTION_BYTES, ROOM_BYTES
from tests.client.web.person import in_browser
from tests.support.waiting import eventually

pytestmark = in_browser

START = new_game("diamond")


class Sockets(list):
    """The address of each, and the type of each message that they sent and received."""

    def __init__(self):
        self.sent, self.received = [], []

    async def watch(self, context):
        context.on("page", lambda page: page.on("websocket", self._opened))

    def _opened(self, socket):
        self.append(socket.url.partition("?")[2])
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)["type"]))
        socket.on("framereceived", lambda text: self.received.append(json.loads(text)["type"]))


async def test_a_guest_names_the_room_and_asks_neither_for_moves_nor_for_signs_of_life(
    visit, connect
):
    sockets = Sockets()
    room = await (await connect()).create("diamond", ["me", "open"])
    ben = await visit(f"/r/{room.code}", before=sockets.watch)
    await ben.button("Take a seat").click()
    await room.wait_for(lambda: room.my_turn)
    await room.move("n1-l6")
    await ben.may_move()
    await eventually(lambda: "beat" in sockets.received)
    await ben.play("e5-f5")
    await ben.sees(START.play("n1-l6").play("e5-f5"))
    assert sockets == [f"refusal=close&room={room.code}"]
    assert "legal" not in sockets.sent


async def test_a_host_changes_socket_once_the_room_is_spread_and_is_never_away(
    visit, connect, start_server, redis_server
):
    other, sockets = start_server("--redis", redis_server.url), Sockets()
    ann = await visit(before=sockets.watch)
    code = await ann.create("me", "open")
    room = await (await connect(other.url)).join(code)
    await eventually(lambda: sockets[-1] == f"refusal=close&room={code}")
    await ann.play("n1-l6")
    await room.wait_for(lambda: room.my_turn)
    await room.move("e5-f5")
    await ann.sees(START.play("n1-l6").play("e5-f5"))
    await expect(ann.banner).to_be_empty()
    assert room.presence.connected == (0, 1)


async def test_a_full_server_says_so_and_the_page_tries_other_nodes_too(
    visit, connect, start_server
):
    node = start_server(f"--limit=memory_bytes={ROOM_BYTES + CONNECTION_BYTES}")
    host, sockets = await connect(node.url), Sockets()
    room = await host.create("diamond", ["me", "open"])
    ben = await visit(at=node.url, before=sockets.watch)
    await ben.page.goto(f"/r/{room.code}")
    await expect(ben.banner).to_contain_text("The server is full")
    named = await eventually(lambda: [n for n, query in enumerate(sockets) if "room=" in query][1:])
    assert "room=" not in sockets[named[0] - 1]


async def test_a_tab_of_the_first_release_cannot_start_a_second_copy_of_the_page(visit):
    ann = await visit()
    failure = await ann.page.evaluate("""() => {
        document.querySelector("link[data-linked]").remove();
        return import("/linked.js?afresh").catch((error) => error.message);
    }""")
    assert failure == "This page is from an earlier version."
