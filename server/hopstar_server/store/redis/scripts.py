"""Lua scripts, and the names of keys.

A room's keys and its channel share a hash tag, so Cluster keeps them together. The `#!lua` line
makes Redis refuse a script outright when it could not write (full disk, no memory, a replica),
so none ever stops half done.
"""

import hashlib
from typing import NamedTuple

LOBBY = "lobby"
"""The hash tag of the lobby's keys."""

NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""


class Script(NamedTuple):
    source: str
    sha: str


ALL: list[Script] = []
"""Every script that has been defined. Each new connection loads them."""


def script(body: str, flags: str = "") -> Script:
    source = (f"#!lua flags={flags}\n" if flags else "#!lua\n") + body
    ALL.append(Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()))
    return ALL[-1]


def key(tag: str, part: str) -> str:
    return f"hopstar:{{{tag}}}:{part}"


def channel(room: str) -> str:
    return key(room, "hints")
