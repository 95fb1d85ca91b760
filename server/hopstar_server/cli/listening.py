"""The server's socket, and the addresses at which people find it."""

import errno
import os
import socket
from ipaddress import IPv4Address, ip_address
from pathlib import Path

import ifaddr

from hopstar_server.errors import StartupError


def bind(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        return socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except (OSError, UnicodeError) as error:
        raise cannot_listen(error, host, port, flag) from None


def cannot_listen(error: OSError | UnicodeError, host: str, port: int, flag: str) -> StartupError:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno == errno.EADDRNOTAVAIL:
        return StartupError(f"Cannot listen on {host!r}: it is not an address of this machine.")
    if error.errno == errno.EADDRINUSE:
        return StartupError(f"Port {port} is in use. Stop what uses it, or choose another {flag}.")
    cause = os.strerror(error.errno) if error.errno else error
    return StartupError(f"Cannot listen on {host}, port {port}: {cause}.")


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def network_url(listener: socket.socket) -> str | None:
    """The address for other devices, or None if they cannot connect."""
    host, port = listener.getsockname()[:2]
    bound = ip_address(host)
    if not bound.is_unspecified:
        return None if bound.is_loopback else _url(host, port)
    own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    best = likeliest([IPv4Address(text) for text in own if isinstance(text, str)])
    return _url(str(best), port) if best else None


def in_container() -> bool:
    """Podman and our image set `container`. Docker and Kubernetes leave marks of their own."""
    marked = any(name in os.environ for name in ("container", "KUBERNETES_SERVICE_HOST"))
    return marked or Path("/.dockerenv").exists()


def likeliest(addresses: list[IPv4Address]) -> IPv4Address | None:
    """Home routers hand out 192.168, then 10; 172.16 and up is mostly Docker's own network."""
    usable = [
        address for address in addresses if not (address.is_loopback or address.is_link_local)
    ]
    ranks = {192: 0, 10: 1, 172: 3}
    return min(usable, key=lambda address: ranks.get(address.packed[0], 2), default=None)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
