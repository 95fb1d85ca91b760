"""What a node checks about its Redis at the start, so that a mistake is named at once."""

from collections.abc import Iterable
from contextlib import suppress

import structlog
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError, ResponseError

from hopstar_server.errors import StartupError
from hopstar_server.store.redis import scripts, tls
from hopstar_server.store.redis.link import FAILURES, HELLO, Command, ask_once
from hopstar_server.store.redis.url import Address, RedisUrl

log = structlog.get_logger()

_SCHEME_FOR = {"standalone": "redis", "sentinel": "redis+sentinel", "cluster": "redis+cluster"}
_RIGHTS = "~hopstar:* &hopstar:* +@all -@dangerous +info"
# Refusals that end without a change to the node's settings.
_PASSING = ("BUSY", "CLUSTERDOWN", "MASTERDOWN", "MISCONF", "NOREPLICAS", "READONLY", "TRYAGAIN")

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
    flags="no-writes",
)


async def require_usable(url: RedisUrl, address: Address, mode: str) -> None:
    """Raise `StartupError` for what waiting will not mend, or else one of `FAILURES`."""
    try:
        (hello,) = await ask_once(url, address, [HELLO], mode == "sentinel")
        _require_kind(address, dict(zip(hello[::2], hello[1::2], strict=True)), mode)
        if mode != "sentinel":
            check = _FORBIDDEN
            commands: list[Command] = [("SCRIPT", "LOAD", check.source), ("EVALSHA", check.sha, 0)]
            if forbidden := (await ask_once(url, address, commands))[1]:
                raise _lacks_rights(address, b", ".join(forbidden).decode())
    except AuthenticationError:
        if mode == "sentinel":
            raise StartupError(
                f"Sentinel at {address} refuses the user name or password. "
                "Give its own as sentinel_username and sentinel_password."
            ) from None
        raise StartupError(f"Redis at {address} refuses the user name or password.") from None
    except NoPermissionError:
        raise _lacks_rights(address, "scripts") from None
    except ResponseError as error:
        if error.status_code in _PASSING or "max number of clients" in str(error):
            raise
        raise StartupError(f"Cannot use Redis at {address}: {error}") from None
    except FAILURES as error:
        await tls.require_trusted(url, address, error)
        if hint := tls.likely_cause(url, error):
            cause = str(error).rstrip(".") or "It does not answer"
            raise RedisError(f"{cause}. {hint}") from None
        raise


async def warn_of_losses(url: RedisUrl, primaries: Iterable[Address]) -> None:
    """Say in one line if any of them is set up to lose games. One that will not tell is let be."""
    causes = []
    for address in primaries:
        with suppress(*FAILURES):
            (info,) = await ask_once(url, address, [("INFO", "persistence", "memory")])
            fields = dict(line.partition(":")[::2] for line in info.decode().splitlines())
            if fields.get("aof_enabled") == "0":
                causes.append(f"{address} has no append-only file (set appendonly yes)")
            if (policy := fields.get("maxmemory_policy", "noeviction")) != "noeviction":
                causes.append(f"{address} evicts by {policy} (set maxmemory-policy noeviction)")
    if causes:
        log.warning("Redis is set up to lose games", cause="; ".join(causes))


def _require_kind(address: Address, hello: dict[bytes, bytes], mode: str) -> None:
    version, found = hello[b"version"].decode(), hello[b"mode"].decode()
    if int(version.split(".")[0]) < 7:
        raise StartupError(f"Redis at {address} is version {version}; Hopstar needs 7 or newer.")
    if found != mode:
        scheme = _SCHEME_FOR[found]
        raise StartupError(f"Redis at {address} runs in {found} mode: use a {scheme}:// URL.")


def _lacks_rights(address: Address, what: str) -> StartupError:
    return StartupError(f"Redis at {address} forbids this user {what}. Grant it {_RIGHTS}.")
