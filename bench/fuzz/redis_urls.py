"""The `--redis` URL. Nothing here connects to anything."""

import traceback
from random import Random
from typing import NamedTuple
from urllib.parse import quote

from bench.fuzz.inputs import require_clear, spoiled
from hopstar_server.errors import StartupError
from hopstar_server.store.redis.url import Address, RedisUrl, parse_url

_SECRET = "hunter2"
_PIECES = [*":/?#@[]%&=+, ", "%40", "%00", "://", "?db=", ":0"]
_HOSTS = ["localhost", "127.0.0.1", "::1", "redis.invalid"]


class _Parts(NamedTuple):
    mode: str
    seeds: tuple[Address, ...]
    service: str
    db: int
    is_tls: bool
    username: str | None
    password: str | None
    sentinel_password: str | None


def check_url(chance: Random) -> str:
    """A URL is read as it was meant, and no form of it shows its password."""
    meant = _any_url(chance)
    text = _written(meant)
    assert _parts(parse_url(text)) == meant, text
    if is_unescaped := chance.random() < 0.5:
        text = text.replace(quote(str(meant.password), safe=""), str(meant.password))
    else:
        text = spoiled(text, chance, _PIECES)
    try:
        url = parse_url(text)
    except StartupError as error:
        require_clear(error)
        _require_hidden("".join(traceback.format_exception(error)), text)
        return "refused"
    # After other damage, what was the password may truly be in a host's place.
    if is_unescaped:
        _require_hidden(f"{url} {url!r}", text)
        assert (url.seeds, url.service, url.db) == (meant.seeds, meant.service, meant.db), text
    if "\ud800" not in text:
        assert _parts(parse_url(_written(_parts(url)))) == _parts(url), ascii(text)
    return "read"


def _require_hidden(shown: str, text: str) -> None:
    assert _SECRET not in shown, ascii(text)


def _parts(url: RedisUrl) -> _Parts:
    login = url.username, url.password, url.sentinel_password
    return _Parts(url.mode, url.seeds, url.service, url.db, url.tls is not None, *login)


def _any_url(chance: Random) -> _Parts:
    def password() -> str:
        parts = [_SECRET, *chance.choices([*_PIECES, "1", "é"], k=chance.randint(0, 3))]
        return "".join(chance.sample(parts, len(parts)))

    mode = chance.choice(("standalone", "sentinel", "cluster"))
    hosts = chance.sample(_HOSTS, 1 if mode == "standalone" else chance.randint(1, 3))
    return _Parts(
        mode=mode,
        seeds=tuple(Address(host, chance.randint(1, 65535)) for host in hosts),
        service=chance.choice(("games", "my games/1")) if mode == "sentinel" else "",
        db=0 if mode == "cluster" else chance.randrange(16),
        is_tls=chance.random() < 0.5,
        username=chance.choice((None, "ann", "a:n@n")),
        password=password(),
        sentinel_password=password() if mode == "sentinel" else None,
    )


def _written(url: _Parts) -> str:
    def escaped(part: str | None) -> str:
        return quote(part or "", safe="")

    scheme = "rediss" if url.is_tls else "redis"
    mode = "" if url.mode == "standalone" else f"+{url.mode}"
    service = f"/{escaped(url.service)}" if url.service else ""
    secret = url.sentinel_password
    query = "" if secret is None else f"?sentinel_password={escaped(secret)}"
    login = f"{escaped(url.username)}:{escaped(url.password)}"
    hosts = ",".join(map(str, url.seeds))
    return f"{scheme}{mode}://{login}@{hosts}{service}/{url.db}{query}"
