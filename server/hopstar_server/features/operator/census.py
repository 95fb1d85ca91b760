"""How many connections and open rooms the whole server has. Each node reports its own."""

import asyncio
import zlib
from contextlib import suppress

import msgspec
from msgspec import Struct

from hopstar_server.features.quotas import Quotas
from hopstar_server.node.node import SWEEP_SECONDS, Node
from hopstar_server.store.contract import Unavailable, Unreadable

_SUBJECT = "census"


class Census(Struct, array_like=True):
    """A room may be open on several nodes, so rooms are listed, each by a checksum of its code."""

    connections: int
    rooms: set[int]


async def take(node: Node, quotas: Quotas) -> Census:
    watched = (code for code, live in node.rooms.items() if live.audience.watchers)
    whole = Census(quotas.connections.total(), {zlib.crc32(code.encode()) for code in watched})
    own = msgspec.msgpack.encode(whole) if whole.connections else None
    for report in await node.context.store.presence.report(_SUBJECT, own):
        with suppress(msgspec.DecodeError):
            other = msgspec.msgpack.decode(report, type=Census)
            whole.connections += other.connections
            whole.rooms |= other.rooms
    return whole


async def keep_reporting(node: Node, quotas: Quotas) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        with suppress(Unavailable, Unreadable):
            await take(node, quotas)
