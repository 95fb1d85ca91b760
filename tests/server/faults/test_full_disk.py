"""No room to write. A limit on the size of files stands in for a full disk."""

import resource

from tests.support.duel import moves_seen
from tests.support.topologies import call
from tests.support.waiting import eventually


def limit_files(process, size):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def refused_move(duel, node):
    request = duel.next_move()
    assert (await duel.mover.ask("move", **request)).get("code") == "unavailable"
    await eventually(lambda: not node.ready())
    for wire in duel.wires:
        await wire.ok("ping")
        assert request["move"] not in moves_seen(wire)
    return request


async def test_a_full_disk_under_sqlite_and_the_log_gives_an_error_and_then_play_resumes(
    start_server, start_duel, come_back
):
    node = start_server()
    duel = await start_duel(node, node)
    limit_files(node, 0)
    request = await refused_move(duel, node)
    limit_files(node, resource.RLIM_INFINITY)
    await duel.send(request)
    await duel.seen_by()
    node.kill()
    assert (await come_back(duel, 0, node.start()))["moves"] == duel.moves


async def test_a_redis_with_no_memory_left_gives_an_error_and_then_play_resumes(site, start_duel):
    duel = await start_duel(site.a, site.b)
    call(site.redis, "CONFIG", "SET", "maxmemory", 1)
    request = await refused_move(duel, site.a)
    call(site.redis, "CONFIG", "SET", "maxmemory", 0)
    await duel.send(request)
    await duel.seen_by()


async def test_a_redis_whose_disk_fills_in_the_middle_of_a_write_gives_no_false_ok(
    site, start_duel
):
    duel = await start_duel(site.a, site.b)
    (journal,) = site.redis.directory.glob("appendonlydir/*.incr.aof")
    limit_files(site.redis, journal.stat().st_size + 40)
    request = await refused_move(duel, site.a)
    site.redis.wait()
    site.redis.start()
    await duel.send(request)
    await duel.seen_by()
