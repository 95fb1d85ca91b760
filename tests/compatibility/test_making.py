"""The maker of samples is seldom run, so this checks that it still understands the store."""

import redis

from tests.compatibility.make_sample import dump_redis
from tests.support.redis import RedisServer
from tests.support.waiting import eventually


async def test_a_sample_has_the_rooms_and_no_presence(cleanup, tmp_path, start_server, open_wire):
    store = cleanup.enter_context(RedisServer(tmp_path))
    host = await open_wire(start_server("--redis", store.url))
    code = (await host.ok("create", game="diamond", seats=["me", "open"]))["room"]
    client = cleanup.enter_context(redis.Redis.from_url(store.url))
    await eventually(lambda: client.exists(f"hopstar:{{{code}}}:presence"))

    keys = {row["key"] for row in dump_redis(store.url)}
    assert f"hopstar:{{{code}}}:log" in keys
    assert not [key for key in keys if key.endswith((":presence", ":leases"))]
