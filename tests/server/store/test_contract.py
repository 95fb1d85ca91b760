"""What every store does: SQLite, and Redis alone, under Sentinel and as a Cluster."""

import asyncio
import time

from hopstar_server.store.contract import CHAT_LINES, EMPTY, FOREVER_MS, Tip
from tests.server.store.helpers import passing
from tests.support.entries import HOUR, entry, tip_of
from tests.support.waiting import eventually

A, B, C = map(entry, "abc")


async def test_an_open_store_is_ready_and_knows_the_time(store, room):
    before = time.time() * 1000
    now = store.now()
    assert store.ready
    assert before - 2000 < now < time.time() * 1000 + 2000
    assert not store.outages(room)


async def test_a_log_is_read_from_any_of_its_tips(store, room):
    assert await store.log.read(room, EMPTY) == []
    assert await store.log.append(room, EMPTY, [A, B], HOUR)
    assert await store.log.append(room, tip_of([A, B]), [C], HOUR)
    assert await store.log.read(room, EMPTY) == [A, B, C]
    assert await store.log.read(room, tip_of([A])) == [B, C]
    assert await store.log.read(room, tip_of([A, B, C])) == []


async def test_a_tip_that_is_not_in_the_log_reads_as_none(store, room):
    assert await store.log.read(room, tip_of([A])) is None
    await store.log.append(room, EMPTY, [A, B], HOUR)
    for tip in (tip_of([B]), tip_of([A, C]), tip_of([A, B, C]), tip_of([A, A, B])):
        assert await store.log.read(room, tip) is None


async def test_an_append_needs_both_the_length_and_the_last_head(store, room):
    assert not await store.log.append(room, tip_of([A]), [B], HOUR)
    await store.log.append(room, EMPTY, [A, B], HOUR)
    for tip in (EMPTY, tip_of([A]), tip_of([A, C]), Tip(3, tip_of([B]).head)):
        assert not await store.log.append(room, tip, [C], HOUR)
    assert await store.log.read(room, EMPTY) == [A, B]


async def test_a_repeated_append_has_no_second_effect(store, room):
    assert [await store.log.append(room, EMPTY, [A], HOUR) for _ in range(2)] == [True, False]
    assert await store.log.read(room, EMPTY) == [A]


async def test_of_many_appends_at_one_tip_one_wins_whole(store, room):
    rivals = [[entry(n), entry(-n)] for n in range(50)]
    won = await asyncio.gather(*(store.log.append(room, EMPTY, pair, HOUR) for pair in rivals))
    assert won.count(True) == 1
    assert await store.log.read(room, EMPTY) == rivals[won.index(True)]


async def test_more_rooms_than_fit_in_a_batch_each_get_their_own_answer(store, room):
    logs = {f"{room}{n}": [entry(n)] for n in range(700)}
    assert all(await asyncio.gather(*(store.log.append(r, EMPTY, logs[r], HOUR) for r in logs)))
    assert await asyncio.gather(*(store.log.read(r, EMPTY) for r in logs)) == list(logs.values())


async def test_the_longest_log_and_a_large_entry_come_back_exactly(store, room):
    log = [*map(entry, range(10_000)), A + bytes(range(256)) * 1024]
    assert await store.log.append(room, EMPTY, log, HOUR)
    assert await store.log.read(room, EMPTY) == log


async def test_a_caller_who_gives_up_disturbs_no_other(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    leaving, staying = (asyncio.create_task(store.log.read(r, EMPTY)) for r in ("other", room))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == [A]


async def test_a_room_expires_with_its_chat_and_its_code_can_be_used_again(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    await store.chat.add(room, b"k", b"hello")
    await store.log.append(room, tip_of([A]), [B], 1)
    await passing(store, 50)
    await store.chat.add(room, b"l", b"too late")
    assert await store.log.read(room, EMPTY) == []
    assert await store.log.read(room, tip_of([A, B])) is None
    assert await store.chat.recent(room) == []
    assert not await store.log.append(room, tip_of([A, B]), [C], HOUR)
    assert await store.log.append(room, EMPTY, [C], HOUR)
    assert (await store.log.read(room, EMPTY), await store.chat.recent(room)) == ([C], [])


async def test_an_append_renews_the_room_and_its_chat(store, room):
    await asyncio.gather(
        store.log.append(room, EMPTY, [A], 300),
        store.chat.add(room, b"k", b"hello"),
        store.log.append(room, tip_of([A]), [B], HOUR),
    )
    await passing(store, 350)
    assert (await store.log.read(room, EMPTY), await store.chat.recent(room)) == (
        [A, B],
        [b"hello"],
    )


async def test_chat_keeps_the_last_lines_once_each(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    lines = [b"line \xff %d" % n for n in range(CHAT_LINES + 5)]
    await asyncio.gather(*(store.chat.add(room, b"%d " % n, line) for n, line in enumerate(lines)))
    await store.chat.add(room, b"10 ", b"again")
    assert await store.chat.recent(room) == lines[5:]


async def test_a_claim_stands_until_it_is_called_stale_or_expires(store, room):
    assert await store.claims.claim(room, "first", HOUR) == "first"
    assert await store.claims.claim(room, "second", HOUR) == "first"
    assert await store.claims.claim(room, "second", HOUR, stale="other") == "first"
    assert await store.claims.claim(room, "二", 1, stale="first") == "二"
    await passing(store, 50)
    assert await store.claims.claim(room, "third", HOUR) == "third"


async def test_a_claim_and_a_log_can_be_kept_for_good(store, room):
    assert await store.claims.claim(room, "first", FOREVER_MS) == "first"
    assert await store.claims.claim(room, "second", FOREVER_MS) == "first"
    assert await store.claims.claim(room, "second", FOREVER_MS, stale="first") == "second"
    assert await store.log.append(room, EMPTY, [A], FOREVER_MS)
    assert await store.log.replace(room, tip_of([A]), [B])
    assert await store.log.read(room, EMPTY) == [B]


async def test_a_scan_gives_every_room_that_has_a_log(store, room):
    rooms = {f"{room}{n}" for n in range(1100)}
    await asyncio.gather(*(store.log.append(code, EMPTY, [A], HOUR) for code in rooms))
    await store.log.append(f"{room} expired", EMPTY, [A], 1)
    await store.claims.claim(f"{room} claimed", "value", HOUR)
    await passing(store, 50)
    batches = [batch async for batch in store.log.scan()]
    assert len(batches) > 1
    assert all(batches)
    assert {code for batch in batches for code in batch if code.startswith(room)} == rooms


async def test_the_highest_version_of_an_alias_stands(store, room):
    assert await store.aliases.get(room) is None
    for player, version, standing in (("a b", 9, "a b"), ("c", 9, "a b"), ("d", 8, "a b")):
        await store.aliases.put(room, player, version)
        assert await store.aliases.get(room) == standing
    await store.aliases.put(room, "", 2**50)
    assert await store.aliases.get(room) == ""


async def test_each_change_of_an_alias_is_told_once(store, room):
    aliases, devices = store.aliases, [f"{room}{n}" for n in range(20)]
    cursor, _ = await aliases.changed(None)
    await asyncio.gather(*(aliases.put(device, "ann", 1) for device in devices))
    cursor, changed = await aliases.changed(cursor)
    assert changed == devices
    assert await aliases.changed(None) == await aliases.changed(cursor) == (cursor, [])
    await aliases.put(devices[0], "a replay", 1)
    await aliases.put(devices[-1], "ben", 2)
    assert (await aliases.changed(cursor))[1] == devices[-1:]


async def test_the_lobby_is_paged_by_rank_and_forgets_what_is_not_renewed(store):
    for name, rank in {"low": 1, "high": 2**50 + 2, "next": 2**50 + 1, "gone": 5}.items():
        await store.lobby.put(name, name.encode(), rank, HOUR)
    await store.lobby.put("low", b"changed", 1, HOUR)
    await store.lobby.put("gone", None, 0, 0)
    await store.lobby.put("lapsing", b"lapsing", 9, 1)
    await passing(store, 50)
    assert await store.lobby.page(0, 2) == ([b"high", b"next"], 3)
    assert await store.lobby.page(2, 2) == ([b"changed"], 3)
    assert await store.lobby.page(4, 2) == ([], 3)
    for name in ("low", "high", "next"):
        await store.lobby.put(name, None, 0, 0)
    assert await store.lobby.page(0, 2) == ([], 0)


async def test_a_node_alone_hears_of_no_other(store, room):
    assert await store.presence.report(room, b"here") == []
    assert await store.presence.report(room, None) == []


async def test_a_glance_has_each_logs_head_and_this_nodes_report(store, room):
    await store.log.append(room, EMPTY, [A, B], HOUR)
    await store.presence.report(room, b"here")
    found = await store.glance([room, f"no {room}"])
    assert {name: (one.head, one.own, list(one.others)) for name, one in found.items()} == {
        room: (tip_of([A, B]).head, b"here", []),
        f"no {room}": (b"", None, []),
    }


async def test_renewing_listings_gives_those_that_are_missing(store, room):
    await store.lobby.put(room, b"listed", 1, HOUR)
    assert await store.lobby.renew([room, f"no {room}"], 1) == [f"no {room}"]

    async def lapsed():
        return b"listed" not in (await store.lobby.page(0, 100))[0]

    await eventually(lapsed)


async def test_what_was_written_is_there_after_closing(place, open_store, room):
    first = await open_store(place())
    await first.log.append(room, EMPTY, [A], HOUR)
    await first.chat.add(room, b"k", b"hello")
    await first.claims.claim(room, "kept", HOUR)
    await first.aliases.put(room, "ann", 1)
    await first.close()
    second = await open_store(place())
    assert (await second.log.read(room, EMPTY), await second.chat.recent(room)) == ([A], [b"hello"])
    assert await second.claims.claim(room, "other", HOUR) == "kept"
    assert await second.aliases.get(room) == "ann"
