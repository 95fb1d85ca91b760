"""The default limits, against the most that real people do from one address."""

import asyncio
import dataclasses
import math
import re

from hopstar_protocol import limits as sizes
from hopstar_server import descriptors
from hopstar_server.limits import Limits
from tests.support.paths import DOCS
from tests.support.turns import open_room, take_turn

PUPILS = 40
SCHOOL = 400


async def test_a_classroom_fits_behind_one_router(start_server, open_wire):
    server = start_server()

    async def pair():
        ann, ben = await open_wire(server), await open_wire(server)
        for pupil in (ann, ben):
            await pupil.ok("lobby")
            await pupil.ok("preview", game="diamond")
            for _ in range(4):
                assert (await pupil.ask("join", room="2222222222"))["code"] == "unknown_room"
            for _ in range(3):
                room = await open_room(pupil)
                await pupil.ok("qr", text=f"{server.url}/r/{room}")
        await ann.ok("join", room=room)

        # The Wi-Fi drops: the old connections still count, and everybody returns at once.
        for _ in range(2):
            ann, ben = [await open_wire(server, token=pupil.token) for pupil in (ann, ben)]
        for pupil in (ann, ben):
            await pupil.ok("watch", room=room)
        for pupil in (ben, ann) * 5:
            await take_turn(pupil, room)
            await pupil.ok("say", room=room, phrase="nice_move")
        await ann.ok("resign", room=room)
        await ben.ok("export", room=room)
        return (await ben.ok("rematch", room=room))["room"]

    rooms = await asyncio.gather(*(pair() for _ in range(PUPILS // 2)))
    assert len(set(rooms)) == PUPILS // 2


async def test_a_school_has_connections_to_spare(start_server, open_wire):
    descriptors.raise_limit()
    server, at_once = start_server(), asyncio.Semaphore(PUPILS)

    async def pupil():
        async with at_once:
            first = await open_wire(server)
            room = (await first.ok("create", game="nim357", seats=["me", "open"]))["room"]
            # A second tab. Then the Wi-Fi drops, and both return while the old sockets still count.
            for _ in range(3):
                await (await open_wire(server, token=first.token)).ok("watch", room=room)
            return room

    assert len(set(await asyncio.gather(*(pupil() for _ in range(SCHOOL))))) == SCHOOL


def test_the_docs_state_every_limit_with_its_default():
    page = (DOCS / "hosts/limits.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.MULTILINE)
    stated = {name: int(value.replace(",", "")) for name, value in rows}
    assert stated | {"memory_bytes": math.inf} == dataclasses.asdict(Limits())
    for row in (
        f"| A message | {sizes.MESSAGE_BYTES // 1024} KiB |",
        f"| Nesting | {sizes.NESTING} levels |",
        f"| A name | {sizes.NAME_LENGTH} characters |",
        f"| A line of chat | {sizes.CHAT_LENGTH} characters |",
        f"| A request's id | {sizes.ID_LENGTH} characters |",
    ):
        assert row in page
