"""Entries for tests of a store, which reads no more of one than its head."""

from hopstar_server.store.contract import HEAD_BYTES, Tip

HOUR = 3_600_000


def entry(name: object) -> bytes:
    return str(name).encode().ljust(HEAD_BYTES, b"\0") + b"\xff\0 body"


def tip_of(entries: list[bytes]) -> Tip:
    return Tip(len(entries), entries[-1][:HEAD_BYTES])
