import os
import signal
from pathlib import Path

import pytest

from tests.support.children import cpu_worker


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_a_worker_that_fails_is_replaced_and_its_turn_is_still_played(
    site, start_duel, fault
):
    duel = await start_duel(site.b, site.b)

    async def cpu_to_move():
        seats = ["cpu:easy", "me"]
        return (await ann.ok("create", game="diamond", seats=seats, cpu_pace_ms=0))["room"]

    ann = duel.wires[0]
    await ann.until("moved", room=await cpu_to_move())
    worker = cpu_worker(site.b)
    os.kill(worker, signal.SIGSTOP)
    room = await cpu_to_move()
    await duel.play(2)
    os.kill(worker, fault)

    await ann.until("moved", room=room, ply=0)
    assert cpu_worker(site.b) != worker
    assert not Path(f"/proc/{worker}").exists()  # noqa: ASYNC240
