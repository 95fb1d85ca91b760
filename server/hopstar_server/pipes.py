"""Pickled messages between a node and its child processes, each after its length."""

import asyncio
import pickle
import struct
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, BinaryIO

_LENGTH = struct.Struct("!I")


def pack(value: object) -> bytes:
    data = pickle.dumps(value)
    return _LENGTH.pack(len(data)) + data


def read(pipe: BinaryIO) -> bytes:
    """The next message, still pickled, or nothing once the pipe has closed, even within one."""
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        return b""
    (length,) = _LENGTH.unpack(header)
    data = pipe.read(length)
    return data if len(data) == length else b""


async def receive(pipe: asyncio.StreamReader) -> Any:
    (length,) = _LENGTH.unpack(await pipe.readexactly(_LENGTH.size))
    return pickle.loads(await pipe.readexactly(length))


@asynccontextmanager
async def child(
    module: str, *arguments: str
) -> AsyncIterator[tuple[asyncio.StreamWriter, asyncio.StreamReader]]:
    """Run a module as a process for as long as the block lasts. Gives its input and output."""
    # -P keeps the working folder off the child's import path.
    command = sys.executable, "-P", "-m", module, *arguments
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    assert process.stdin
    assert process.stdout
    try:
        yield process.stdin, process.stdout
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
