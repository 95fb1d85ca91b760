"""Asking Sentinel or Cluster which primary serves which slots."""

import ssl
from typing import Any, NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError, ResponseError

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.link import FAILURES, Command, Link, require_success
from hopstar_server.store.redis.url import Address, RedisUrl

_SCHEME_FOR = {"standalone": "redis", "sentinel": "redis+sentinel", "cluster": "redis+cluster"}


class Span(NamedTuple):
    slots: range
    primary: Address


class Discovery:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._seeds = list(url.seeds)
        self._link: Link | None = None

    async def spans(self) -> list[Span]:
        """Raises one of `FAILURES`, and then asks another seed the next time."""
        if self._url.mode == "standalone":
            return [Span(range(REDIS_CLUSTER_HASH_SLOTS), self._seeds[0])]
        try:
            if self._url.mode == "sentinel":
                return [Span(range(REDIS_CLUSTER_HASH_SLOTS), await self._ask_sentinel())]
            return await self._ask_cluster()
        except FAILURES:
            await self.try_another_seed()
            raise

    async def try_another_seed(self) -> None:
        await self.close()
        self._seeds.append(self._seeds.pop(0))

    async def close(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.close()

    async def check_set_up(self) -> None:
        """Raise `StartupError` for what waiting will not mend, or else one of `FAILURES`."""
        url = self._url
        try:
            await self._check(self._seeds[0], url.mode)
            if url.mode == "sentinel":
                await self._check(await self._ask_sentinel(), "standalone")
        except _UnknownPrimary as error:
            raise StartupError(str(error)) from None
        except FAILURES:
            await self.try_another_seed()
            raise

    async def _check(self, address: Address, mode: str) -> None:
        link = Link(self._url.connection(address, sentinel=mode == "sentinel"))
        try:
            (info,) = require_success(await link.exchange([("INFO", "server")]))
        except (AuthenticationError, NoPermissionError):
            raise StartupError(f"Redis at {address} refuses the user name or password.") from None
        except FAILURES as error:
            if isinstance(error, ResponseError) or _is_about_certificates(error):
                raise StartupError(f"Cannot use Redis at {address}: {error}") from None
            raise
        finally:
            await link.close()
        fields = dict(line.partition(":")[::2] for line in info.decode().splitlines())
        version = fields["redis_version"]
        if int(version.split(".")[0]) < 7:
            raise StartupError(
                f"Redis at {address} is version {version}; Hopstar needs 7 or newer."
            )
        # Valkey calls it `server_mode`.
        found = fields.get("redis_mode") or fields.get("server_mode", mode)
        if found != mode:
            scheme = _SCHEME_FOR[found]
            raise StartupError(f"Redis at {address} runs in {found} mode: use a {scheme}:// URL.")

    async def _ask(self, command: Command) -> Any:
        if self._link is None:
            sentinel = self._url.mode == "sentinel"
            self._link = Link(self._url.connection(self._seeds[0], sentinel))
        return require_success(await self._link.exchange([command]))[0]

    async def _ask_sentinel(self) -> Address:
        reply = await self._ask(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service))
        if not reply:
            raise _UnknownPrimary(f"Sentinel knows no primary named {self._url.service!r}.")
        return Address(reply[0].decode(), int(reply[1]))

    async def _ask_cluster(self) -> list[Span]:
        spans = []
        for first, last, *members in await self._ask(("CLUSTER", "SLOTS")):
            addresses = [
                Address(host.decode() if host else self._seeds[0].host, port)
                for host, port, *_ in members
            ]
            spans.append(Span(range(first, last + 1), addresses[0]))
            self._seeds.extend(address for address in addresses if address not in self._seeds)
        if sum(len(span.slots) for span in spans) != REDIS_CLUSTER_HASH_SLOTS:
            raise RedisError("the cluster does not serve every slot")
        return sorted(spans, key=lambda span: span.slots.start)


class _UnknownPrimary(RedisError):
    pass


def _is_about_certificates(error: BaseException | None) -> bool:
    """redis-py wraps what went wrong with TLS in its own `ConnectionError`."""
    while error is not None:
        if isinstance(error, ssl.SSLCertVerificationError | FileNotFoundError):
            return True
        error = error.__cause__ or error.__context__
    return False
