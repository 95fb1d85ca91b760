"""Asking Sentinel or Cluster which primary serves which slots."""

from typing import Any, NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import RedisError

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.inspection import require_usable
from hopstar_server.store.redis.link import FAILURES, Command, Link, require_success
from hopstar_server.store.redis.url import Address, RedisUrl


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
            await require_usable(url, self._seeds[0], url.mode)
            if url.mode == "sentinel":
                await require_usable(url, await self._ask_sentinel(), "standalone")
        except _UnknownPrimary as error:
            raise StartupError(str(error)) from None
        except FAILURES:
            await self.try_another_seed()
            raise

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
