"""`--workers`: several nodes on one port, under a supervisor."""

import json
import os
import signal
import subprocess

import pytest

from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually


def worker_pids(server):
    logs = [json.loads(line) for line in server.output().splitlines() if line.startswith("{")]
    return [log["pid"] for log in logs if log["event"] == "ready"]


def survivors(server):
    """The live Python processes in the server's own process group."""
    table = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat=,args="], text=True)
    rows = [row.split(None, 2) for row in table.splitlines()]
    return [
        command
        for group, state, command in rows
        if int(group) == server.pid and state[0] != "Z" and not command.startswith("sh ")
    ]


@pytest.fixture
def two_workers(start_server, redis_server):
    server = start_server("--redis", redis_server.url, "--workers=2", "--cpu-workers=1")
    server.wait_until(lambda: "Hopstar is ready" in server.output())
    return server


async def test_workers_share_a_room_are_replaced_and_drain(two_workers, open_wire):
    server = two_workers
    first, second = worker_pids(server)

    async def connect_past(frozen, **hello):
        os.kill(frozen, signal.SIGSTOP)
        wire = await open_wire(server, **hello)
        os.kill(frozen, signal.SIGCONT)
        return wire

    ann, ben = await connect_past(second), await connect_past(first)
    room = await open_room(ann)
    await ben.ok("join", room=room)
    assert await take_turn(ann, room) == await ben.until("moved")

    os.kill(first, signal.SIGKILL)
    assert await ann.closed() == 1006
    await take_turn(ben, room)
    server.wait_until(lambda: len(worker_pids(server)) == 3)
    ann = await connect_past(second, token=ann.token)
    await ann.ok("watch", room=room)
    assert await take_turn(ann, room) == await ben.until("moved", ply=2)

    server.terminate(wait=False)
    assert [await ann.closed(), await ben.closed()] == [1012, 1012]
    assert server.wait() == 0
    await eventually(lambda: not survivors(server))
    assert server.output().count("Hopstar is ready") == 1
    assert "Traceback" not in server.output()


async def test_a_killed_supervisor_leaves_no_orphan(two_workers, open_wire):
    ann = await open_wire(two_workers)
    assert len(survivors(two_workers)) >= 3
    two_workers.kill()
    assert await ann.closed() == 1012
    await eventually(lambda: not survivors(two_workers))
