"""Imports, exports, previews and QR codes as jobs. A frozen worker stands for a slow job."""

import asyncio

import msgspec
import pytest

from hopstar_engine import new_game
from hopstar_engine.record import Record, write_record
from hopstar_protocol import replies
from hopstar_protocol.encoding import JSON, MSGPACK
from hopstar_server.features import rendering
from hopstar_server.room import engine
from tests.support.children import frozen, job_workers
from tests.support.turns import open_room, take_turn

MOVES = "n1-l6", "i1-i2"


def record(name="Ann", long=False):
    options, players = new_game("diamond").options, (name, "ベン")
    text = write_record(
        Record("diamond", options, None, MOVES, players, frozenset(), None, None, None)
    )
    return text.encode() + b"\n" * 5000 * long


@pytest.mark.parametrize("encoding", [JSON, MSGPACK], ids=["json", "msgpack"])
def test_a_reply_encoded_field_by_field_has_the_bytes_of_one_encoded_whole(encoding):
    first = new_game("diamond")
    _, frames = engine.play_through(first, MOVES)
    fields = rendering.import_(encoding.subprotocol, record())
    joined = encoding.encode({name: msgspec.Raw(value) for name, value in fields.items()})
    read = encoding.decode(joined)
    whole = replies.RecordOk(
        *("", "diamond", dict(first.options), ("Ann", "ベン"), read["colors"], frames),
        *(None, None, read["record"]),
    )
    assert joined == encoding.encode(whole)


async def test_a_worker_starts_only_for_a_job_and_what_repeats_needs_none(start_server, open_wire):
    server = start_server()
    ann, ben = await open_wire(server), await open_wire(server)
    room = await open_room(ann, "me", "me")
    await ann.ok("preview", game="diamond", moves=MOVES)
    assert job_workers(server) == []

    asked = [("export", {"room": room}), ("import", {"data": record()}), ("qr", {"text": "a"})]
    first = [await ann.ok(kind, id=kind, **fields) for kind, fields in asked]
    with frozen(job_workers(server)):
        assert [await ben.ok(kind, id=kind, **fields) for kind, fields in asked] == first
        await take_turn(ann, room)
        later = await ben.send("export", room=room)
    assert len((await ben.reply(later))["frames"]) == 2


async def test_a_long_import_holds_up_nothing_else(start_server, open_wire):
    server = start_server("--limit", "long_jobs_waiting=1")
    ann, ben = await open_wire(server), await open_wire(server)
    room = (await ann.ok("create", game="nim357", seats=["me", "cpu:easy"]))["room"]
    await ann.ok("import", data=record(long=True))

    with frozen(job_workers(server)):
        slow = await ann.send("import", data=record("A", long=True))
        await ann.ok("move", room=room, ply=0, move=(await ann.ok("hint", room=room))["move"])
        await ann.until("moved", seat=1)
        await ann.ok("import", data=record())
        queued = await ben.send("import", data=record("B", long=True))
        refused = await ben.ask("import", data=record("C", long=True))
        assert (refused["code"], refused["reason"]) == ("rate_limited", "busy")
        assert slow not in [reply["id"] for reply in ann.all("ok")]
    assert (await ann.reply(slow))["players"][0] == "A"
    assert (await ben.reply(queued))["players"][0] == "B"


async def test_replies_keep_their_order_behind_a_quick_job(embedded_server, open_wire):
    ann = await open_wire(embedded_server)
    await ann.ok("preview", game="diamond")
    ids = [
        await ann.send(kind, game="diamond") for kind in ("preview", "nonsense", "preview", "ping")
    ]
    await ann.reply(ids[-1])
    assert [reply["id"] for reply in ann.received[-4:]] == ids


async def test_a_class_opens_its_replays_at_once(start_server, open_wire):
    server = start_server()

    async def pupil(number):
        wire = await open_wire(server)
        room = await open_room(wire, "me", "me")
        await wire.ok("export", room=room)
        await wire.ok("preview", game="diamond")
        return (await wire.ok("import", data=record(str(number))))["players"][0]

    assert await asyncio.gather(*map(pupil, range(40))) == list(map(str, range(40)))
