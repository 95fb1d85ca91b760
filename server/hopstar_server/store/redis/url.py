"""What a `--redis` URL says, and connections made from it."""

import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, cast
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio import Connection, SSLConnection
from redis.asyncio.connection import parse_ssl_verify_flags
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from hopstar_server.errors import StartupError

Mode = Literal["standalone", "sentinel", "cluster"]

_SCHEMES = "redis, rediss, redis+sentinel, rediss+sentinel, redis+cluster or rediss+cluster"
EXCLUDED_FLAGS = "ssl_exclude_verify_flags"
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", EXCLUDED_FLAGS)
_OPTIONS = ("db", "sentinel_username", "sentinel_password", *_TLS_OPTIONS)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class RedisUrl:
    mode: Mode
    seeds: tuple[Address, ...]
    service: str
    db: int
    tls: dict[str, Any] | None
    username: str | None
    password: str | None = field(repr=False)
    sentinel_password: str | None = field(repr=False)
    sentinel_username: str | None = None

    def __str__(self) -> str:
        """Safe to print: it has no password."""
        return ",".join(map(str, self.seeds))

    def connection(self, address: Address, sentinel: bool = False) -> Connection:
        """One that neither retries nor times out by itself: its caller decides both."""
        options: dict[str, Any] = {
            "host": address.host,
            "port": address.port,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "socket_connect_timeout": None,
            "driver_info": None,
        }
        if sentinel:
            options.update(username=self.sentinel_username, password=self.sentinel_password)
        else:
            options.update(username=self.username, password=self.password, db=self.db)
        return Connection(**options) if self.tls is None else SSLConnection(**options | self.tls)


def parse_url(url: str) -> RedisUrl:
    try:
        return _parse(url.strip())
    except ValueError as error:
        raise StartupError(f"The Redis URL is wrong: {error}.") from None


def _parse(url: str) -> RedisUrl:
    """No message repeats a part of the URL, as a misplaced password could be in any of them."""
    scheme, _, rest = url.partition("://")
    protocol, _, mode = scheme.lower().partition("+")
    if protocol not in ("redis", "rediss") or mode not in ("", "sentinel", "cluster"):
        raise ValueError(f"it must begin with {_SCHEMES}, then ://")
    rest, _, query = rest.partition("?")
    authority, _, path = rest.partition("/")
    login, _, hosts = authority.rpartition("@")
    username, _, password = login.partition(":")
    seeds = tuple(
        _address(host, 26379 if mode == "sentinel" else 6379) for host in hosts.split(",")
    )
    if len(seeds) > 1 and not mode:
        raise ValueError("several hosts need redis+sentinel:// or redis+cluster://")
    options = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))
    if not options.keys() <= set(_OPTIONS):
        raise ValueError(f"its options are {', '.join(_OPTIONS)}")
    service, _, db = path.partition("/") if mode == "sentinel" else ("", "", path)
    db = db or options.get("db", "0")
    if mode == "sentinel" and not service:
        raise ValueError("it must name the primary, as in redis+sentinel://HOST:26379/NAME")
    if not db.isdecimal():
        raise ValueError("the database must be a number")
    if mode == "cluster" and int(db):
        raise ValueError("a cluster has only database 0")
    tls: dict[str, Any] = {name: options[name] for name in _TLS_OPTIONS if name in options}
    if tls and protocol == "redis":
        raise ValueError("options for TLS need rediss://")
    _require_readable(tls)
    if EXCLUDED_FLAGS in tls:
        tls[EXCLUDED_FLAGS] = _verify_flags(tls[EXCLUDED_FLAGS])
    return RedisUrl(
        mode=cast(Mode, mode or "standalone"),
        seeds=seeds,
        service=unquote(service),
        db=int(db),
        tls=tls if protocol == "rediss" else None,
        username=unquote(username) or None,
        password=unquote(password) or None,
        sentinel_password=options.get("sentinel_password"),
        sentinel_username=options.get("sentinel_username") or None,
    )


def _verify_flags(text: str) -> list[ssl.VerifyFlags]:
    """None of these flags turns off the checks of the chain and the host name."""
    with suppress(ValueError):
        flags: list[Any] = parse_ssl_verify_flags(text)  # type: ignore[no-untyped-call]
        # redis-py takes any attribute of the class for a flag.
        if all(isinstance(flag, ssl.VerifyFlags) for flag in flags):
            return flags
    raise ValueError(f"{EXCLUDED_FLAGS} needs names such as VERIFY_X509_STRICT, between commas")


def _require_readable(tls: dict[str, str]) -> None:
    """redis-py reads these only as it connects, where a bad file looks like a dead server."""
    if "ssl_keyfile" in tls and "ssl_certfile" not in tls:
        raise ValueError("ssl_keyfile needs ssl_certfile")
    context, option = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "ssl_ca_certs"
    try:
        if option in tls:
            context.load_verify_locations(tls[option])
        if "ssl_certfile" in tls:
            option = "ssl_certfile or ssl_keyfile"
            context.load_cert_chain(tls["ssl_certfile"], tls.get("ssl_keyfile"))
    except OSError as error:
        cause = "it is not in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise ValueError(f"cannot use the file in {option}: {cause}") from None


def _address(text: str, default_port: int) -> Address:
    try:
        parts = urlsplit(f"//{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        raise ValueError("expected HOST:PORT (percent-encode any / or ? in a password)") from None
    if not host:
        raise ValueError("it names no host")
    return Address(host, port or default_port)
