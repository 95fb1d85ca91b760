"""What a node checks about its Redis at the start, so that a mistake is named at once."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import structlog
from redis.exceptions import AuthenticationError, NoPermissionError, ResponseError

from hopstar_server.errors import StartupError
from hopstar_server.store.redis import scripts
from hopstar_server.store.redis.link import FAILURES, HELLO, Command, Link, require_success
from hopstar_server.store.redis.url import Address, RedisUrl

log = structlog.get_logger()

_SCHEME_FOR = {"standalone": "redis", "sentinel": "redis+sentinel", "cluster": "redis+cluster"}
_RIGHTS = "~hopstar:* &hopstar:* +@all -@dangerous +info"

# Tries one command of each category, and gives those that the user's ACL forbids. Otherwise a user
# with no channels, which is Redis's default, would fail only after each append had been made.
_FORBIDDEN = scripts.script(
    f"""
local key, forbidden = '{scripts.key("any", "key")}', {{}}
for _, command in ipairs({{
  {{'RPUSH', key, 1}}, {{'LRANGE', key, 0, 0}}, {{'SET', key, 1}}, {{'HSET', key, 1, 1}},
  {{'ZADD', key, 1, 1}}, {{'PEXPIRE', key, 1}}, {{'SPUBLISH', key, 1}}, {{'SSUBSCRIBE', key}},
  {{'PUBSUB', 'SHARDNUMSUB'}}, {{'TIME'}}, {{'PING'}}
}}) do
  if not redis.acl_check_cmd(unpack(command)) then forbidden[#forbidden + 1] = command[1] end
end
return forbidden
""",
    writes=False,
)


async def require_usable(url: RedisUrl, address: Address, mode: str) -> None:
    """Raise `StartupError` for what waiting will not mend, or else one of `FAILURES`."""
    try:
        (hello,) = await _ask(url, address, [HELLO], mode == "sentinel")
        _require_kind(address, dict(zip(hello[::2], hello[1::2], strict=True)), mode)
        if mode != "sentinel":
            check = _FORBIDDEN
            commands: list[Command] = [("SCRIPT", "LOAD", check.source), ("EVALSHA", check.sha, 0)]
            if forbidden := (await _ask(url, address, commands))[1]:
                raise _lacks_rights(address, b", ".join(forbidden).decode())
    except AuthenticationError:
        raise StartupError(f"Redis at {address} refuses the user name or password.") from None
    except NoPermissionError:
        raise _lacks_rights(address, "scripts") from None
    except FAILURES as error:
        if isinstance(error, ResponseError) or _is_about_a_certificate(error):
            raise StartupError(f"Cannot use Redis at {address}: {error}") from None
        raise


async def warn_of_losses(url: RedisUrl, primaries: Iterable[Address]) -> None:
    """Say in one line if any of them is set up to lose games. One that will not tell is let be."""
    causes = []
    for address in primaries:
        with suppress(*FAILURES):
            (info,) = await _ask(url, address, [("INFO", "persistence", "memory")])
            fields = dict(line.partition(":")[::2] for line in info.decode().splitlines())
            if fields.get("aof_enabled") == "0":
                causes.append(f"{address} has no append-only file (set appendonly yes)")
            if (policy := fields.get("maxmemory_policy", "noeviction")) != "noeviction":
                causes.append(f"{address} evicts by {policy} (set maxmemory-policy noeviction)")
    if causes:
        log.warning("Redis is set up to lose games", cause="; ".join(causes))


async def _ask(
    url: RedisUrl, address: Address, commands: list[Command], sentinel: bool = False
) -> list[Any]:
    link = Link(url.connection(address, sentinel))
    try:
        return require_success(await link.exchange(commands))
    finally:
        await link.close()


def _require_kind(address: Address, hello: dict[bytes, bytes], mode: str) -> None:
    version, found = hello[b"version"].decode(), hello[b"mode"].decode()
    if int(version.split(".")[0]) < 7:
        raise StartupError(f"Redis at {address} is version {version}; Hopstar needs 7 or newer.")
    if found != mode:
        scheme = _SCHEME_FOR[found]
        raise StartupError(f"Redis at {address} runs in {found} mode: use a {scheme}:// URL.")


def _lacks_rights(address: Address, what: str) -> StartupError:
    return StartupError(f"Redis at {address} forbids this user {what}. Grant it {_RIGHTS}.")


def _is_about_a_certificate(error: BaseException | None) -> bool:
    """redis-py wraps what went wrong with TLS in its own `ConnectionError`."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError):
            return True
        error = error.__cause__ or error.__context__
    return False
