from hopstar_server.node.workers.cache import Cache, size_of

REPLY = {"frames": bytes(5000)}


def test_what_was_used_least_recently_makes_space():
    cache = Cache(2 * size_of(REPLY))
    cache.put(b"a", REPLY)
    cache.put(b"b", REPLY)
    cache.get(b"a")
    cache.put(b"c", REPLY)
    assert [cache.get(key) for key in (b"a", b"b", b"c")] == [REPLY, None, REPLY]


def test_what_could_never_fit_drops_nothing():
    cache = Cache(size_of(REPLY))
    cache.put(b"a", REPLY)
    cache.put(b"b", {"frames": bytes(5001)})
    assert (cache.get(b"a"), cache.get(b"b")) == (REPLY, None)
