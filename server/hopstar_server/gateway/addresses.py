"""Whom a connection is from, for the limits that go by address."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network


def client_address(peer: str, forwarded_for: Sequence[str], proxies: Sequence[Network]) -> str:
    """Follow `X-Forwarded-For` back from the peer for as long as a trusted proxy wrote it."""
    address = _parse(peer)
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and any(address in proxy for proxy in proxies):
        try:
            address = _parse(hops.pop())
        except ValueError:
            break
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to pick addresses from.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return getattr(address, "ipv4_mapped", None) or address
