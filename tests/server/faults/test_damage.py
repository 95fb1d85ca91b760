"""Stored data that is damaged, or that a newer version wrote."""

import sqlite3
from contextlib import closing

from hopstar_server.store.sqlite.tables import FILE_NAME
from tests.support.topologies import call, log_key, stored_log

PAGE = 4096

# Each takes a log of five entries.
DAMAGE = {
    "a flipped bit": lambda log: [*log[:4], log[4][:-1] + bytes([log[4][-1] ^ 1])],
    "an entry cut short": lambda log: [*log[:3], log[3][:20], log[4]],
    "an empty entry": lambda log: [b"", *log[1:]],
    "a missing entry": lambda log: log[:2] + log[3:],
    "entries out of order": lambda log: [*log[:3], log[4], log[3]],
    "a doubled entry": lambda log: [*log, log[4]],
    "something else entirely": lambda log: [b"\xff\xfe not a log"],
    "newer_format": lambda log: [*log, b"H\x02" + bytes(30)],
}


async def assert_unreadable(wire, room, kind):
    reason = kind if kind == "newer_format" else "damaged"
    for request in ("watch", "join", "resign", "export"):
        reply = await wire.ask(request, room=room)
        assert (reply.get("code"), reply.get("reason")) == ("unreadable_room", reason), kind


async def test_a_room_that_cannot_be_read_from_redis_says_so_stays_untouched_and_harms_no_other(
    site, start_duel, open_wire
):
    healthy, client = await start_duel(site.a, site.b), await open_wire(site.b)
    for kind, damage in DAMAGE.items():
        room = (await start_duel(site.a, site.a)).room
        log = damage(stored_log(site.redis, room))
        call(site.redis, "RPUSH", "damaged", *log)
        call(site.redis, "RENAME", "damaged", log_key(room))
        await assert_unreadable(client, room, kind)
        assert stored_log(site.redis, room) == log
        await healthy.play()
    await healthy.seen_by()


async def test_those_in_a_room_are_told_when_it_is_damaged_under_them(site, start_duel):
    healthy, duel = await start_duel(site.a, site.b), await start_duel(site.a, site.b)
    call(site.redis, "SET", log_key(duel.room), "not a list")
    assert (await duel.mover.ask("move", **duel.next_move()))["code"] == "unreadable_room"
    for wire in duel.wires:
        await assert_unreadable(wire, duel.room, "a key of another type")
        await wire.until("closed", room=duel.room, code="unreadable_room")
    assert call(site.redis, "GET", log_key(duel.room)) == b"not a list"
    await healthy.mover.ok("move", **healthy.next_move())


async def test_damaged_chat_and_presence_do_not_stop_a_game(site, start_duel, come_back):
    duel = await start_duel(site.a, site.b)
    call(site.redis, "RPUSH", f"hopstar:{{{duel.room}}}:chat", b"\xc1", b"key \xc1")
    call(site.redis, "SET", f"hopstar:{{{duel.room}}}:presence", "not a hash")
    await come_back(duel, 0, site.b)
    await duel.mover.ok("say", room=duel.room, text="Still here")
    await duel.wires[1].until("chat")
    await duel.play(2)
    await duel.seen_by()


async def test_a_room_that_cannot_be_read_from_sqlite_says_so_stays_untouched_and_harms_no_other(
    tmp_path, start_server, start_duel, come_back, open_wire
):
    node, path = start_server("--data", tmp_path), tmp_path / FILE_NAME
    long = await start_duel(node, node, moves=36)
    rooms = {kind: (await start_duel(node, node)).room for kind in DAMAGE}
    healthy = await start_duel(node, node)
    node.terminate()

    def stored(db, room):
        rows = db.execute("SELECT entry FROM entries WHERE room = ? ORDER BY seq", (room,))
        return [entry for (entry,) in rows]

    with closing(sqlite3.connect(path)) as db, db:
        middle = stored(db, long.room)[20]
        logs = {room: DAMAGE[kind](stored(db, room)) for kind, room in rooms.items()}
        for room, log in logs.items():
            db.execute("DELETE FROM entries WHERE room = ?", (room,))
            rows = [(room, seq, entry) for seq, entry in enumerate(log, 1)]
            db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
    data = bytearray(path.read_bytes())
    page = data.index(middle) // PAGE * PAGE
    data[page : page + PAGE] = bytes(PAGE)
    path.write_bytes(data)

    node.start()
    client = await open_wire(node)
    for seat in (0, 1):
        await come_back(healthy, seat, node)
    for kind, room in {**rooms, "a lost page": long.room}.items():
        await assert_unreadable(client, room, kind)
        await healthy.play()
    await healthy.seen_by()
    assert "store is down" not in node.output()
    with closing(sqlite3.connect(path)) as db:
        assert {room: stored(db, room) for room in logs} == logs
