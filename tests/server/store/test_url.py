import ssl

import pytest

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.url import parse_url


@pytest.mark.parametrize(
    ("text", "mode", "hosts", "db", "tls"),
    [
        ("redis://localhost", "standalone", "localhost:6379", 0, False),
        (" REDIS://10.0.0.1:7000/3\n", "standalone", "10.0.0.1:7000", 3, False),
        ("redis://[::1]:7000/?db=2", "standalone", "[::1]:7000", 2, False),
        ("rediss://a", "standalone", "a:6379", 0, True),
        ("redis+sentinel://a,b:1/games/4", "sentinel", "a:26379,b:1", 4, False),
        ("rediss+cluster://a:1,b/0", "cluster", "a:1,b:6379", 0, True),
    ],
)
def test_each_form_is_read(text, mode, hosts, db, tls):
    url = parse_url(text)
    assert (url.mode, str(url), url.db, url.tls is not None) == (mode, hosts, db, tls)


@pytest.mark.parametrize("form", ["{},{}", "[{},{}]", "[{},%20{}]"])
def test_verify_flags_are_spelled_as_in_redis_py(form):
    flags = [ssl.VERIFY_X509_STRICT, ssl.VERIFY_X509_PARTIAL_CHAIN]
    url = parse_url("rediss://a?ssl_exclude_verify_flags=" + form.format(*(f.name for f in flags)))
    assert url.connection(url.seeds[0]).exclude_verify_flags == flags


def test_passwords_are_decoded_and_never_shown():
    url = parse_url("redis+sentinel://ann:p@ss:%2F+@a/my%20games?sentinel_password=s+cret%26")
    assert (url.username, url.password, url.sentinel_password) == ("ann", "p@ss:/+", "s+cret&")
    assert url.service == "my games"
    assert "p@ss" not in f"{url} {url!r}"
    assert "cret" not in f"{url} {url!r}"
    assert parse_url("redis://:only@a").username is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must begin with"),
        (":hunter2@localhost:6379", "must begin with"),
        ("unix:///hunter2.sock", "must begin with"),
        ("redis+ring://a", "must begin with"),
        ("redis://", "names no host"),
        ("redis+cluster://a,", "names no host"),
        ("redis://a:99999", "HOST:PORT"),
        ("redis://ann:hunter2/x@a", "percent-encode"),
        ("redis://ann:hunter2?x@a", "percent-encode"),
        ("redis://a,b", "several hosts"),
        ("redis://a/hunter2", "must be a number"),
        ("redis://a?password=hunter2", "its options are"),
        ("redis://a?hunter2", "its options are"),
        ("redis+sentinel://a", "name the primary"),
        ("redis+cluster://a/1", "only database 0"),
        ("redis://a?ssl_ca_certs=ca.pem", "need rediss://"),
        ("rediss://a?ssl_ca_certs=hunter2.pem", "ssl_ca_certs: No such file"),
        (f"rediss://a?ssl_certfile={__file__}", "not in PEM form"),
        ("rediss://a?ssl_keyfile=key.pem", "needs ssl_certfile"),
        ("redis://a?ssl_exclude_verify_flags=VERIFY_X509_STRICT", "need rediss://"),
        ("rediss://a?ssl_exclude_verify_flags=hunter2", "such as VERIFY_X509_STRICT"),
        ("rediss://a?ssl_exclude_verify_flags=mro", "such as VERIFY_X509_STRICT"),
        ("rediss://a?ssl_exclude_verify_flags=", "such as VERIFY_X509_STRICT"),
        ("rediss://a?ssl_cert_reqs=none", "its options are"),
        ("rediss://a?ssl_check_hostname=false", "its options are"),
    ],
    ids=lambda value: value.replace(__file__, "FILE"),
)
def test_a_mistake_is_named_without_repeating_the_url(text, cause):
    with pytest.raises(StartupError, match=cause) as raised:
        parse_url(text)
    assert "hunter2" not in str(raised.value)
