"""Asking Sentinel or Cluster which primary serves which slots."""

from typing import Any, NamedTuple

import structlog
from redis.crc import REDIS_CLUSTER_HASH_SLOTS
from redis.exceptions import NoPermissionError, RedisError

from hopstar_server.errors import StartupError
from hopstar_server.store.redis.inspection import require_usable
from hopstar_server.store.redis.link import (
    FAILURES,
    HELLO,
    Command,
    Link,
    ask_once,
    is_primary,
    require_success,
)
from hopstar_server.store.redis.url import Address, RedisUrl

log = structlog.get_logger()


class Span(NamedTuple):
    slots: range
    primary: Address


class Discovery:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._seeds = list(dict.fromkeys(url.seeds))
        self._link: Link | None = None
        self._passed_over: set[Address] = set()
        self._primary: Address | None = None
        """The last server that Sentinel named and that agreed that it was the primary."""

    async def spans(self) -> list[Span]:
        """Raises one of `FAILURES`, and then asks another seed the next time."""
        if self._url.mode == "standalone":
            return [Span(range(REDIS_CLUSTER_HASH_SLOTS), self._seeds[0])]
        try:
            if self._url.mode == "sentinel":
                return [Span(range(REDIS_CLUSTER_HASH_SLOTS), await self._sentinel_primary())]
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
        """Find a seed that works.

        Raises `StartupError` if every seed shows a mistake that waiting will not mend, or else one
        of `FAILURES`.
        """
        failures: dict[Address, Exception] = {}
        for seed in list(self._seeds):
            try:
                await self._check_seed(seed)
                break
            except (StartupError, *FAILURES) as error:
                failures[seed] = error
                await self.try_another_seed()
        else:
            if all(isinstance(error, StartupError) for error in failures.values()):
                raise StartupError(" ".join(dict.fromkeys(map(str, failures.values()))))
            causes = (str(error) or f"{seed} does not answer" for seed, error in failures.items())
            raise RedisError("; ".join(dict.fromkeys(causes)))
        for seed, failure in failures.items():
            if isinstance(failure, StartupError) and seed not in self._passed_over:
                self._passed_over.add(seed)
                log.warning("passing over a Redis address", address=str(seed), cause=str(failure))

    async def _check_seed(self, seed: Address) -> None:
        await require_usable(self._url, seed, self._url.mode)
        if self._url.mode != "sentinel":
            return
        try:
            named = await self._ask_sentinel()
        except _UnknownPrimary as error:
            raise StartupError(str(error)) from None
        except NoPermissionError:
            right = "+sentinel|get-master-addr-by-name"
            raise StartupError(f"Sentinel at {seed} must grant this user {right}.") from None
        await require_usable(self._url, named, "standalone")
        await self._confirm(named)

    async def _sentinel_primary(self) -> Address:
        if (named := await self._ask_sentinel()) != self._primary:
            await self._confirm(named)
        return named

    async def _confirm(self, named: Address) -> None:
        """A Sentinel that missed a failover still names the old primary."""
        if not is_primary(*await ask_once(self._url, named, [HELLO])):
            raise RedisError(f"Sentinel at {self._seeds[0]} names {named}, which is a replica")
        self._primary = named

    async def _ask(self, command: Command) -> Any:
        if self._link is None:
            sentinel = self._url.mode == "sentinel"
            self._link = Link(self._url.connection(self._seeds[0], sentinel))
        return require_success(await self._link.exchange([command]))[0]

    async def _ask_sentinel(self) -> Address:
        reply = await self._ask(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service))
        if not reply:
            raise _UnknownPrimary(
                f"Sentinel at {self._seeds[0]} knows no primary named {self._url.service!r}."
            )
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
