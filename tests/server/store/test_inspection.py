"""What a node says at the start about the Redis that it was given."""

import pytest
from structlog.testing import capture_logs

from hopstar_server.errors import StartupError
from hopstar_server.store.contract import EMPTY
from tests.support.entries import HOUR, entry
from tests.support.topologies import SERVICE, Sentinel, call


@pytest.mark.parametrize(
    ("settings", "causes"),
    [
        ((), []),
        (("--appendonly", "no"), ["no append-only file"]),
        (("--maxmemory-policy", "volatile-lru"), ["evicts by volatile-lru"]),
        (("--appendonly", "no", "--maxmemory-policy", "allkeys-lfu"), ["append-only", "evicts"]),
    ],
)
async def test_a_redis_that_would_lose_games_gets_one_warning(
    start_redis, open_store, settings, causes
):
    with capture_logs() as lines:
        await open_store(start_redis(*settings).url)
    warnings = [line for line in lines if line["event"] == "Redis is set up to lose games"]
    assert len(warnings) == bool(causes)
    assert all(cause in warnings[0]["cause"] for cause in causes)


@pytest.mark.parametrize(
    ("rights", "lacking"),
    [
        ("~hopstar:* +@all", "SPUBLISH, SSUBSCRIBE"),
        ("~other:* &* +@all", "RPUSH, LRANGE"),
        ("~* &* +@all -@scripting", "scripts"),
    ],
)
async def test_a_user_who_lacks_a_right_is_told_which(single, open_store, room, rights, lacking):
    call(single, "ACL", "SETUSER", room, "on", ">secret", *rights.split())
    with pytest.raises(StartupError, match=f"forbids this user {lacking}"):
        await open_store(single.url.replace("//", f"//{room}:secret@"))


async def test_a_user_who_may_not_read_the_settings_can_still_serve(single, open_store, room):
    call(single, "ACL", "SETUSER", room, "on", ">secret", "~*", "&*", "+@all", "-@dangerous")
    store = await open_store(single.url.replace("//", f"//{room}:secret@"))
    assert await store.log.append(room, EMPTY, [entry("a")], HOUR)


async def test_a_url_of_the_wrong_kind_is_named(single, cluster, start_redis, open_store):
    sentinel = Sentinel(start_redis, replicas=0)
    mistakes = {
        cluster.members[0].url: r"use a redis\+cluster://",
        single.url.replace("redis", "redis+cluster"): "use a redis://",
        single.url + "/99": "DB index",
        sentinel.url.replace(SERVICE, "other"): "no primary named 'other'",
        sentinel.url + "wrong": "refuses the user name or password",
    }
    for url, cause in mistakes.items():
        with pytest.raises(StartupError, match=cause):
            await open_store(url)
