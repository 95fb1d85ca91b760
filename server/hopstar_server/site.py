"""How the outside reaches this server: its address, the origins allowed, and its proxies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network

# Some load balancers write the client's port too.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


@dataclass(frozen=True)
class Site:
    """`origins` are allowed besides the page's own."""

    share_url: str | None = None
    origins: frozenset[str] = frozenset()
    proxies: Sequence[Network] = ()

    def allows_origin(self, origin: str, host: str) -> bool:
        """Only browsers send an origin, and only they can be made to connect by another site."""
        origin, host = origin.lower(), host.lower()
        # Browsers leave a default port out of the origin, and some proxies add it to the host.
        own = f"http://{host.removesuffix(':80')}", f"https://{host.removesuffix(':443')}"
        return origin in ("", f"http://{host}", f"https://{host}", *own, *self.origins)


def client_address(peer: str, forwarded_for: Sequence[str], proxies: Sequence[Network]) -> str:
    """Follow `X-Forwarded-For` back from the peer for as long as a trusted proxy wrote it."""
    address = _parse(peer)
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and is_proxy(str(address), proxies):
        try:
            address = _parse(hops.pop())
        except ValueError:
            break
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to pick addresses from.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_proxy(peer: str, proxies: Sequence[Network]) -> bool:
    return any(_parse(peer) in proxy for proxy in proxies)


def _parse(text: str) -> IPv4Address | IPv6Address:
    found = _WITH_PORT.fullmatch(text := text.strip())
    address = ip_address((found[1] or found[2]) if found else text)
    return getattr(address, "ipv4_mapped", None) or address
