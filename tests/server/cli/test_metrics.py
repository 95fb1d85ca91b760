"""The metrics move with what they count."""

import asyncio
import re
from functools import partial

from tests.support.fetching import fetch, metric
from tests.support.paths import DOCS
from tests.support.ports import free_port
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually


async def test_the_metrics_follow_play_and_no_room_outlasts_its_people(
    start_server, redis_server, server, open_wire
):
    port = free_port()
    flags = "--metrics-port", port, "--no-rate-limits", "--cpu-workers=1"
    node = start_server("--redis", redis_server.url, *flags)
    value = partial(metric, port)
    served = set(re.findall(r"# TYPE (hopstar_\w+)", fetch(port, "/metrics").body.decode()))
    page = (DOCS / "hosts/deploy.md").read_text()
    assert served == set(re.findall(r"^\| `(hopstar_\w+)", page, re.MULTILINE))

    ann = await open_wire(node)
    room = await open_room(ann, "me", "me")
    await take_turn(ann, room)
    await ann.ask("move", room=room, ply=0, move="n1-l6")
    assert value("hopstar_connections") == value("hopstar_rooms") == value("hopstar_store_up") == 1
    assert value("hopstar_move_seconds_count") == value('hopstar_refusals_total{code="stale"}') == 1
    assert value("hopstar_commit_seconds_count") == 2
    assert value("hopstar_conflicts_total") == value("hopstar_cpu_queue") == 0

    elsewhere = await open_wire(server, token=ann.token)
    await elsewhere.ok("watch", room=room)

    async def conflicted():
        """Both nodes append at once, and sooner or later this one comes second."""
        await asyncio.gather(*(wire.ok("handover", room=room) for wire in (elsewhere, ann)))
        return value("hopstar_conflicts_total")

    await eventually(conflicted)

    for _ in range(20):
        await open_room(ann, "cpu:easy", "cpu:easy", cpu_pace_ms=0)
    await eventually(lambda: value("hopstar_cpu_queue"))
    for _ in range(100):
        await open_room(ann)
    assert value("hopstar_rooms") >= 120
    await ann.close()
    await eventually(lambda: value("hopstar_connections") == value("hopstar_rooms") == 0)
    assert value("hopstar_cpu_queue") == 0
