"""A browser's tab under CPython: a local session that is spoken to as a `Wire` is."""

import asyncio
from collections import defaultdict

from hopstar_server.local.session import LocalSession
from hopstar_server.local.store import LocalStore, NotSaved
from tests.support.wire import Wire


class Shelf:
    """What IndexedDB is to the worker. The browser's tests have the real one."""

    def __init__(self) -> None:
        self.logs = defaultdict(list)
        self.stores = []
        self.is_full = False

    async def read(self, room, first):
        await asyncio.sleep(0)
        return self.logs[room][first - 1 :]

    async def add(self, room, first, entries):
        await asyncio.sleep(0)
        if self.is_full:
            raise NotSaved("storage_full")
        if len(self.logs[room]) != first - 1:
            return False
        self.logs[room] += entries
        for store in self.stores:
            asyncio.get_running_loop().call_soon(store.note_change, room)
        return True


class _Port:
    """The worker's messages, in the shape of a socket."""

    close_code = None

    def __init__(self, shelf: Shelf) -> None:
        self._messages = asyncio.Queue()
        shelf.stores.append(LocalStore(shelf))
        self.session = LocalSession(shelf.stores[-1], self._messages.put_nowait)
        self.send = self.session.receive

    async def __aiter__(self):
        while True:
            yield await self._messages.get()


class Tab(Wire):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(_Port(shelf), "json")

    async def close(self) -> None:
        self._reader.cancel()
        await self.socket.session.close()
