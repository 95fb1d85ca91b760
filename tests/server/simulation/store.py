"""A store in memory, whose every call and hint meets the fate that the weather gives it."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from hopstar_server.node.rooms.entries import decode
from hopstar_server.store.contract import (
    CHAT_LINES,
    EMPTY,
    HEAD_BYTES,
    LEASE_MS,
    Glance,
    Mark,
    Tip,
    Unavailable,
)
from hopstar_server.store.redis.shard import REPAIR_MS

_EPOCH_MS = 1_800_000_000_000
_QUICKEST = 0.001


class Weather(NamedTuple):
    """The longest delay each way in seconds, and the shares of calls and of hints that go wrong."""

    delay: float = 0
    failing: float = 0
    garbling: float = 0


class Backend:
    """What the nodes share. Nothing in it expires but leases and claims."""

    def __init__(self, loop, chance, ledger):
        self.loop, self.chance, self.ledger = loop, chance, ledger
        self.weather = Weather()
        self.logs = defaultdict(list)
        self.presence = defaultdict(dict)
        self.leased_until = {}
        self.chat = defaultdict(dict)
        self.claims = {}
        self.marks = {}
        """When each marked room can be taken, and its lease if it has one."""
        self.leases = map(str, itertools.count())
        self.aliases = {}
        self.alias_changes = []
        self.stores = []
        self.failovers = 0
        self.deleted = set()

    def now(self):
        return _EPOCH_MS + round(self.loop.time() * 1000)

    def tip(self, room):
        log = self.logs.get(room)
        return Tip(len(log), log[-1][:HEAD_BYTES]) if log else EMPTY

    def after(self, room, tip):
        log = self.logs.get(room, [])
        if tip.seq and not (tip.seq <= len(log) and log[tip.seq - 1].startswith(tip.head)):
            return None
        return log[tip.seq :]

    def mark(self, room):
        due_at, _ = self.marks.get(room, (self.now(), None))
        self.marks[room] = min(due_at, self.now()), None

    def delay(self):
        return _QUICKEST + self.weather.delay * self.chance.random() ** 3

    def fail_over(self, room, appends):
        """A replica takes over that lacks the room's last few appends, and the nodes notice."""
        self.lose(room, appends)
        for store in self.stores:
            store.notice_restart()

    def delete(self, room):
        self.failovers += 1
        del self.logs[room]
        self.deleted.add(room)

    def lose(self, room, appends):
        """The room's last few appends vanish, each whole, and nothing tells the nodes."""
        self.failovers += 1
        log = self.logs[room]
        for _ in range(appends):
            while log and not log.pop().opens_append:
                pass

    def publish(self, sender, room, hint):
        for store in self.stores:
            if store is not sender and room in store.listeners:
                store.hint(room, hint)


class _Stored(bytes):
    opens_append = False


class _Marks:
    def __init__(self, backend, call):
        self._backend, self._call = backend, call

    async def add(self, room):
        await self._call(lambda: self._backend.mark(room))

    async def take(self, count, lease_ms):
        def effect():
            marks, now, lease = self._backend.marks, self._backend.now(), next(self._backend.leases)
            due = sorted((at, room) for room, (at, _) in marks.items() if at <= now)[:count]
            marks.update({room: (now + lease_ms, lease) for _, room in due})
            return [Mark(room, lease) for _, room in due]

        return await self._call(effect)

    async def finish(self, mark, due_at=None, ttl_ms=None):
        def effect():
            marks = self._backend.marks
            if mark.room not in marks or marks[mark.room][1] != mark.lease:
                return False
            del marks[mark.room]
            if due_at is not None:
                marks[mark.room] = due_at, None
            return True

        return await self._call(effect)


class _Aliases:
    def __init__(self, backend, call):
        self._aliases, self._changes, self._call = backend.aliases, backend.alias_changes, call

    async def get(self, device):
        return await self._call(lambda: self._aliases.get(device, (None, 0))[0])

    async def put(self, device, player, version):
        def effect():
            if device not in self._aliases or self._aliases[device][1] < version:
                self._aliases[device] = player, version
                self._changes.append(device)

        await self._call(effect)

    async def changed(self, since):
        changes = self._changes
        return await self._call(lambda: (len(changes), [] if since is None else changes[since:]))


class SimulatedStore:
    """One node's way to the backend, and most of its own parts. While `deaf`, it gets no hints."""

    def __init__(self, backend):
        self.log = self.presence = self.chat = self.claims = self.repair = self
        self.marks, self.aliases = _Marks(backend, self._call), _Aliases(backend, self._call)
        self.restarts = 0
        self._restarted = asyncio.Event()
        self._repairing_until = 0
        self.listeners = {}
        self.deaf = False
        self._backend = backend
        self._down_since = None
        self._outages = ()
        backend.stores.append(self)

    def cut_off(self):
        self._down_since = self._down_since or self.now()

    def notice_restart(self):
        self.restarts += 1
        self._restarted.set()
        self._outages += ((self.now(), self.now() + REPAIR_MS),)
        self._repairing_until = self.now() + REPAIR_MS

    def reconnect(self):
        if self._down_since:
            self._outages += ((self._down_since, self.now()),)
            self._down_since = None
            for room in self.listeners:
                self.hint(room, lambda listener: listener.on_subscribed())

    def hint(self, room, deliver):
        backend = self._backend

        def arrive():
            if self.ready and not self.deaf and room in self.listeners:
                deliver(self.listeners[room])

        garbled = backend.chance.random() < backend.weather.garbling
        for _ in range(backend.chance.choice((0, 0, 2, 3)) if garbled else 1):
            backend.loop.call_later(backend.delay() + garbled * backend.chance.random(), arrive)

    async def _call(self, effect, repair=False):
        backend = self._backend
        fate = None
        if backend.chance.random() < backend.weather.failing:
            fate = backend.chance.choice(("never arrives", "arrives late", "reply lost"))
        await asyncio.sleep(backend.delay())
        repairing = self.now() < self._repairing_until
        if not self.ready or fate == "never arrives" or (repairing and not repair):
            raise Unavailable
        if fate == "arrives late":
            backend.loop.call_later(backend.chance.random(), effect)
            raise Unavailable
        result = effect()
        await asyncio.sleep(backend.delay())
        if not self.ready or fate == "reply lost":
            raise Unavailable
        return result

    async def open(self):
        pass

    async def close(self):
        self.cut_off()
        self._backend.stores.remove(self)

    @property
    def ready(self):
        return self._down_since is None

    def now(self):
        return self._backend.now()

    def outages(self, room):
        return self._outages

    async def append(self, room, tip, entries, ttl_ms, mark=False, repair=False):
        backend = self._backend

        def effect():
            if backend.tip(room) != tip:
                return False
            stored = [_Stored(entry) for entry in entries]
            for entry, decoded in zip(stored, decode(tip, entries), strict=True):
                entry.opens_append = decoded.key is not None or entry is stored[0]
            backend.logs[room] += stored
            if mark:
                backend.mark(room)
            backend.ledger.record(room, tip, entries, repair)
            backend.publish(self, room, lambda listener: listener.on_entries(tip.seq, entries))
            return True

        return await self._call(effect, repair)

    async def read(self, room, tip):
        return await self._call(lambda: self._backend.after(room, tip))

    async def scan(self):
        if rooms := await self._call(lambda: [r for r, log in self._backend.logs.items() if log]):
            yield rooms

    async def wait_for_restart(self, known):
        while self.restarts <= known:
            self._restarted.clear()
            await self._restarted.wait()

    async def locate(self, room, tip):
        def effect():
            if room in self._backend.deleted:
                return None
            return self._backend.tip(room) if self._backend.after(room, tip) is None else tip

        return await self._call(effect, repair=True)

    async def restore(self, room, tip, entries, ttl_ms):
        return await self.append(room, tip, entries, ttl_ms, mark=True, repair=True)

    def subscribe(self, room, listener):
        self.listeners[room] = listener
        self.hint(room, lambda listener: listener.on_subscribed())

    def unsubscribe(self, room):
        self.listeners.pop(room, None)

    async def renew(self, lease_ms=LEASE_MS):
        await self._call(lambda: self._backend.leased_until.update({self: self.now() + lease_ms}))

    async def report(self, room, presence):
        def effect():
            reports = self._backend.presence[room]
            if presence != reports.pop(self, None):
                self._backend.publish(self, room, lambda listener: listener.on_presence())
            if presence:
                reports[self] = presence
            return self._others(room)

        if self not in self._backend.leased_until:
            await self.renew()
        return await self._call(effect)

    async def glance(self, rooms):
        def look(room):
            own = self._backend.presence[room].get(self)
            return Glance(self._backend.tip(room).head, own, self._others(room))

        with suppress(Unavailable):
            return await self._call(lambda: {room: look(room) for room in rooms})
        return {}

    def _others(self, room):
        reports, until = self._backend.presence[room], self._backend.leased_until
        return sorted(
            reports[node] for node in reports if node is not self and until[node] > self.now()
        )

    async def add(self, room, key, line):
        def effect():
            if key not in self._backend.chat[room]:
                self._backend.chat[room][key] = line
                self._backend.publish(self, room, lambda listener: listener.on_chat(line))

        await self._call(effect)

    async def recent(self, room):
        return await self._call(lambda: list(self._backend.chat[room].values())[-CHAT_LINES:])

    async def claim(self, name, value, ttl_ms, stale=""):
        def effect():
            standing, until = self._backend.claims.get(name, ("", 0))
            if until > self.now() and standing != stale:
                return standing
            self._backend.claims[name] = value, self.now() + ttl_ms
            return value

        return await self._call(effect)
