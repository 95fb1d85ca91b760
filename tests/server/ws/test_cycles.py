"""Rooms and connections are freed by their counts, as a node seldom looks for cycles."""

import os
import signal

from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

# This runs inside the server. It never collects, and says on each SIGUSR1 what is still alive.
CENSUS = """
import gc, signal, sys

def tell(*_):
    wanted = {"LiveRoom", "RoomLog", "RoomTimer", "Audience", "Session", "Client", "Connection",
        "ServerProtocol"}
    kinds = (type(one) for one in gc.get_objects())
    found = [kind.__name__ for kind in kinds if kind.__name__ in wanted]
    print(f"alive: {sorted(found)}", file=sys.stderr, flush=True)

if "serve" in sys.orig_argv:
    gc.collect = lambda *_: 0
    signal.signal(signal.SIGUSR1, tell)
"""


async def test_nothing_is_left_of_a_game_and_its_sockets(start_server, open_wire, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CENSUS)
    node = start_server("--data", tmp_path / "data", env={"PYTHONPATH": str(tmp_path)})

    async def alive():
        before = node.output().count("alive: ")
        os.kill(node.pid, signal.SIGUSR1)
        await eventually(lambda: node.output().count("alive: ") > before)
        return node.output().rpartition("alive: ")[2].partition("\n")[0]

    ann, ben, cy = [await open_wire(node) for _ in range(3)]
    room = await open_room(ann, "me", "open", "cpu:easy", public=True, cpu_pace_ms=0)
    await ben.ok("join", room=room)
    await cy.ok("watch", room=room)
    await cy.ok("say", room=room, phrase="hello")
    await take_turn(ann, room)
    assert (await ann.ask("move", room=room, ply=1, move="nonsense"))["type"] == "error"
    assert (await cy.ask("watch", room="2222222222"))["code"] == "unknown_room"
    await take_turn(ben, room)
    await ann.until("moved", ply=2)
    await ann.ok("resign", room=room)
    assert "LiveRoom" in await alive()

    await ann.socket.close()
    await ben.close()
    await cy.socket.send(b"x" * 100_000)

    async def is_empty():
        return await alive() == "[]"

    await eventually(is_empty)
