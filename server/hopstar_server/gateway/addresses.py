"""Whom a connection is from, for the limits that go by address."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network

# Some load balancers write the client's port too.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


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
