"""The archive follows the logs, whatever stops, and deadlines need nobody to watch."""

import os
import signal

from tests.compatibility.samples import load_redis, load_sqlite, rooms_of
from tests.server.archive.conftest import FLAGS
from tests.server.archive.playing import begin, refusal, rooms, row, win
from tests.support.children import archive_process
from tests.support.duel import insist, snapshot
from tests.support.paths import ROOT
from tests.support.postgres import PostgresServer
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

FIRST_RELEASE = ROOT / "tests/samples/format-1"
DOWN = "unavailable", "archive_down"


async def test_a_slow_games_flag_falls_after_a_restart_with_nobody_there(own_node, open_wire):
    node = own_node()
    ann, ben = await open_wire(node), await open_wire(node)
    room = await begin(ann, ben, pace="slow", clock={"per_move_ms": 4000})
    node.kill()
    ben = await open_wire(node.start(), token=ben.token)
    await row(ben, room, status="ended", reason="timeout", places=[2, 1], ply=0)


async def test_a_live_games_flag_falls_after_both_have_left(ann, ben, nodes, open_wire):
    room = await begin(ann, ben, clock={"total_ms": 3000})
    await take_turn(ann, room)
    await ann.close()
    await ben.close()
    await row(await open_wire(nodes[0], token=ann.token), room, reason="timeout", places=[1, 2])


async def test_a_cpu_in_a_slow_game_moves_with_nobody_there(ann, ben, nodes, open_wire):
    room = await open_room(ann, "me", "cpu:easy", "open", pace="slow", cpu_pace_ms=1500)
    await ben.ok("join", room=room)
    await ben.ok("unwatch", room=room)
    await take_turn(ann, room)
    await ann.close()
    await row(ben, room, ply=2, my_turn=True)


async def test_a_slow_game_has_no_seat_cover_and_starts_without_its_host(ann, ben):
    room = await open_room(ann, "open", "me", pace="slow", cover_after_ms=1000)
    await ann.close()
    await ben.ok("join", room=room)
    await take_turn(ben, room)
    assert (await snapshot(ben, room))["settings"]["cover_after_ms"] is None


async def test_a_game_that_ends_as_its_node_is_killed_arrives_once(own_node, open_wire):
    node, ended = own_node(), []
    token = (await open_wire(node)).token
    for _ in range(2):
        ann = await open_wire(node, token=token)
        ended.append(await open_room(ann, "me", "cpu:easy"))
        await ann.ok("resign", room=ended[-1])
        node.kill()
        node.start()
    ann = await open_wire(node, token=token)
    for room in ended:
        await row(ann, room, status="ended")
    assert (await ann.ok("opponents"))["opponents"][0]["losses"] == 2


async def test_a_move_does_not_wait_for_the_archives_process_which_is_started_again(
    own_node, open_wire
):
    node = own_node()
    ann, ben = await open_wire(node), await open_wire(node)
    await win(ann, ben)
    process = archive_process(node)
    os.kill(process, signal.SIGSTOP)
    room = await begin(ann, ben, pace="slow")
    asked = await ann.send("games")
    await take_turn(ann, room)
    await ben.ok("resign", room=room)
    assert not any(message.get("id") == asked for message in ann.received)
    os.kill(process, signal.SIGKILL)
    assert refusal(await ann.reply(asked)) == DOWN
    await row(ann, room, status="ended", ply=1)


async def test_with_the_database_down_games_go_on_and_it_catches_up(
    start_server, open_wire, cleanup, tmp_path
):
    postgres = cleanup.enter_context(PostgresServer(tmp_path / "postgres"))
    node = start_server(*FLAGS, "--database", postgres.new_database(), "--keep-ended=1s")
    ann, ben = await open_wire(node), await open_wire(node)
    tablet = await open_wire(node, link=(await ann.ok("link"))["code"])
    postgres.stop()
    node.terminate()
    node.start()

    ann, ben = [await open_wire(node, token=wire.token) for wire in (tablet, ben)]
    assert ann.player == tablet.player
    assert refusal(await ann.ask("games")) == refusal(await ann.ask("link")) == DOWN
    room = await begin(ann, ben, pace="slow", clock={"per_move_ms": 3000})
    await take_turn(ann, room)
    await ann.until("ended", reason="timeout")
    await eventually(lambda: "the archive is down" in node.output())

    postgres.start()
    await row(ann, room, status="ended", ply=1)
    await eventually(lambda: "the archive is back" in node.output())


async def test_an_old_link_opens_after_its_room_has_gone(own_node, start_redis, open_wire):
    node = own_node("--redis", start_redis().url)
    ann, ben = await open_wire(node, name="Ann"), await open_wire(node)
    tablet = await open_wire(node, link=(await ann.ok("link"))["code"])
    room, unfinished = await begin(ann, ben), await begin(ann, ben)
    await take_turn(ann, room)
    await ben.ok("resign", room=room)
    await row(ann, room, status="ended")
    before, record = await snapshot(ann, room), (await ann.ok("export", room=room))["record"]
    node.terminate()

    node = own_node("--redis", start_redis().url)
    visitor = await open_wire(node)
    assert await snapshot(visitor, room) == before
    assert (await visitor.ok("export", room=room))["record"] == record
    assert (await visitor.ask("watch", room=unfinished))["code"] == "unknown_room"

    async def is_linked_again():
        return (await visitor.hello(token=tablet.token))["player"] == ann.player

    await eventually(is_linked_again)
    assert await rooms(visitor) == [room]
    await visitor.ok("rematch", room=room)


async def test_the_host_says_how_long_games_are_kept(own_node, open_wire):
    node = own_node("--keep-ended=1s", "--keep-archived=4s", "--keep-waiting=4s")
    ann, ben = await open_wire(node), await open_wire(node)
    slow, waiting = await begin(ann, ben, pace="slow"), await open_room(ann)
    ended = await win(ann, ben)

    async def only_the_slow_game_is_left():
        return await rooms(ann) == [slow]

    await eventually(only_the_slow_game_is_left)
    visitor = await open_wire(node)
    for room in waiting, ended:
        assert (await visitor.ask("watch", room=room))["code"] == "unknown_room"


async def test_the_first_releases_rooms_appear_under_the_same_players(
    database, places, own_node, open_wire
):
    if database == "sqlite":
        load_sqlite(FIRST_RELEASE, places[1])
    else:
        load_redis(FIRST_RELEASE, places[3])
    node = own_node()
    stored = rooms_of(FIRST_RELEASE, "sqlite" if database == "sqlite" else "redis").values()
    for room in stored:
        fields = {name: room["snapshot"][name] for name in ("game", "status", "ply", "places")}
        for token in room["tokens"].values():
            await row(await open_wire(node, token=token), room["snapshot"]["room"], **fields)
    assert len(stored) > 10


async def test_a_node_with_another_archive_serves_tables_and_says_why_not_more(
    start_redis, start_server, open_wire, tmp_path
):
    flags = *FLAGS, "--redis", start_redis().url, "--data"
    ann = await open_wire(start_server(*flags, tmp_path / "first"))
    await insist(ann, "games")
    other = start_server(*flags, tmp_path / "second")
    ben = await open_wire(other)
    assert refusal(await ben.ask("games")) == ("unavailable", "no_archive")
    assert "--database" in other.output()
    assert (await ben.ask("watch", room="AAAAAAAAAA"))["code"] == "unknown_room"
    room = await begin(ben, ann)
    await ben.ok("resign", room=room)
    await row(ann, room, status="ended")


async def test_postgres_takes_over_from_a_file(
    start_redis, start_server, open_wire, tmp_path, postgres
):
    flags = *FLAGS, "--redis", start_redis().url, "--data", tmp_path
    old = start_server(*flags)
    ann, ben = await open_wire(old), await open_wire(old)
    room = await win(ann, ben)
    new = start_server(*flags, "--database", postgres.new_database())
    await row(await open_wire(new, token=ann.token), room, status="ended")

    async def has_stepped_aside():
        return (await ann.ask("games")).get("reason") == "no_archive"

    await eventually(has_stepped_aside)
