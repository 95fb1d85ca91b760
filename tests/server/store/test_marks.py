"""The marks that tell a follower which rooms to look at, on every store."""

import asyncio

from hopstar_server.store.contract import EMPTY, FOREVER_MS
from tests.server.store.helpers import passing, take
from tests.support.entries import HOUR, entry, tip_of
from tests.support.topologies import call
from tests.support.waiting import eventually

A, B, C = map(entry, "abc")
INDEX = "hopstar:{marks}:index"


async def test_only_an_append_that_asks_and_succeeds_leaves_a_mark(store, room):
    await store.log.append(room, EMPTY, [A], HOUR)
    await store.log.append(room, EMPTY, [B], HOUR, mark=True)
    assert await take(store, room) == []
    await store.log.append(room, tip_of([A]), [B], HOUR, mark=True)
    await store.log.append(room, tip_of([A, B]), [C], HOUR, mark=True)
    (mark,) = await take(store, room)
    assert mark.room == room
    assert await take(store, room) == []


async def test_a_finished_mark_does_not_come_back_when_its_lease_ends(store, room):
    await store.marks.add(room)
    (mark,) = await take(store, room, lease_ms=1)
    assert [await store.marks.finish(mark) for _ in range(2)] == [True, False]
    await passing(store, 50)
    assert await take(store, room) == []


async def test_the_mark_of_a_taker_that_died_goes_to_another(store, room):
    await store.log.append(room, EMPTY, [A], HOUR, mark=True)
    (first,) = await take(store, room, lease_ms=1)
    (second,) = await eventually(lambda: take(store, room))
    assert not await store.marks.finish(first, ttl_ms=0)
    assert await store.log.read(room, EMPTY) == [A]
    assert await store.marks.finish(second)


async def test_a_room_that_changes_while_taken_keeps_its_life_and_is_taken_again(store, room):
    await store.log.append(room, EMPTY, [A], HOUR, mark=True)
    (mark,) = await take(store, room)
    await store.log.append(room, tip_of([A]), [B], HOUR, mark=True)
    assert not await store.marks.finish(mark, store.now() + HOUR, ttl_ms=0)
    assert await store.log.read(room, EMPTY) == [A, B]
    assert len(await take(store, room)) == 1


async def test_a_mark_comes_back_when_it_is_due_or_sooner_if_the_room_changes(store, room):
    await store.marks.add(room)
    (mark,) = await take(store, room)
    await store.marks.finish(mark, due_at=store.now() + 30)
    (mark,) = await eventually(lambda: take(store, room))
    await store.marks.finish(mark, due_at=store.now() + HOUR)
    assert await take(store, room) == []
    await store.marks.add(room)
    assert len(await take(store, room)) == 1


async def test_finishing_sets_the_life_of_the_log_and_its_chat(store, room):
    await store.log.append(room, EMPTY, [A], FOREVER_MS, mark=True)
    await store.chat.add(room, b"k", b"hello")
    (mark,) = await take(store, room)
    await store.marks.finish(mark, due_at=0, ttl_ms=1)
    await passing(store, 50)
    assert (await store.log.read(room, EMPTY), await store.chat.recent(room)) == ([], [])
    (mark,) = await take(store, room)
    await store.marks.finish(mark, ttl_ms=HOUR)
    assert await store.log.read(room, EMPTY) == []


async def test_takers_share_the_marks_and_the_longest_waiting_goes_first(store, room):
    await take(store, "")
    await store.marks.add(f"{room} oldest")
    await passing(store, 5)
    rooms = [f"{room} {n}" for n in range(40)]
    await asyncio.gather(*map(store.marks.add, [*rooms, f"{room} oldest"]))
    assert [mark.room for mark in await store.marks.take(1, HOUR)] == [f"{room} oldest"]
    shares = await asyncio.gather(*(store.marks.take(10, HOUR) for _ in range(4)))
    assert all(len(share) <= 10 for share in shares)
    taken = [mark for share in shares for mark in share] + await take(store, room)
    assert sorted(mark.room for mark in taken) == sorted(rooms)


async def test_a_mark_outlives_its_node(place, open_store, room):
    first = await open_store(place())
    await first.log.append(room, EMPTY, [A], HOUR, mark=True)
    await first.close()
    assert len(await take(await open_store(place()), room)) == 1


async def test_a_repair_leaves_a_mark(single, open_store, room):
    store = await open_store(single.url)
    assert await store.repair.restore(room, EMPTY, [A], HOUR)
    assert len(await take(store, room)) == 1


async def test_a_cluster_finds_a_mark_whose_node_died_before_noting_it(cluster, open_store, room):
    dying = await open_store(cluster.url)
    await dying.log.append(room, EMPTY, [A], HOUR, mark=True)
    await dying.close()
    assert call(cluster.primary_of("marks"), "ZREM", INDEX, room)
    store = await open_store(cluster.url)
    await eventually(lambda: take(store, room))


async def test_a_mark_moves_with_its_slot(cluster, open_store, room):
    store = await open_store(cluster.url)
    await store.log.append(room, EMPTY, [A], HOUR, mark=True)
    cluster.begin_move(room)()
    (mark,) = await eventually(lambda: take(store, room))
    assert await store.marks.finish(mark)
