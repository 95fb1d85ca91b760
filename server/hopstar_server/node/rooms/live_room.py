"""A room that is open on this node: its copy of the log, joined to its watchers and timers."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from hopstar_protocol import events as wire
from hopstar_protocol import notices, requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine
from hopstar_server.node.context import Context
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.rooms.chat import RoomChat, decode_lines, encode_line
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.node.rooms.log import RoomLog
from hopstar_server.node.rooms.presence import PresenceReporter
from hopstar_server.node.rooms.surroundings import Surroundings
from hopstar_server.node.rooms.timer import RoomTimer
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.room import admission, chat, events, names, turns, views
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room
from hopstar_server.store.contract import EMPTY, Glance, Tip, Unavailable, Unreadable

LONG_GAP = 200
"""A watcher further behind than this gets a snapshot instead of the events."""


class LiveRoom:
    def __init__(self, code: str, context: Context) -> None:
        self.code = code
        self.audience = Audience()
        self._surroundings = Surroundings(code, context, self.audience)
        self.env = self._surroundings.env
        self.log = RoomLog(code, context, self.env, self)
        self.holds = 0
        """How many requests are using this room now."""
        self._context = context
        self._chat = RoomChat(code, self.audience)
        parts = context, self.log, self.audience
        self._presence = PresenceReporter(*parts, self.env)
        self._timer = RoomTimer(*parts, self._surroundings, self._presence.refresh)
        self._presence.on_refreshed = self._timer.reschedule
        self._reading = False
        self._read_again = False
        self._chat_missed = False

    @property
    def idle(self) -> bool:
        return not (self.holds or self.needs_sweeping or self._presence.pending)

    @property
    def needs_sweeping(self) -> bool:
        return bool(self.audience.watchers) or self._presence.is_reported

    @property
    def is_listed(self) -> bool:
        return self._presence.listed is not None

    def close(self) -> None:
        """Cut the references that lead back here, so that the room is freed by its count."""
        self._presence.on_refreshed = None
        self.log.close()

    async def current(self) -> Room:
        """The room as it is now, with whatever fell due settled. It may come from the archive."""
        try:
            await self.log.commit(lambda room, env: [])
        except Refusal as refusal:
            if refusal.code != "unknown_room":
                raise
            await self.log.revive()
        return self.log.require_room()

    @contextmanager
    def acting_unwatched(self) -> Iterator[None]:
        """Act on deadlines, and let CPUs move, as if somebody were watching."""
        self._surroundings.acts_unwatched = True
        self._timer.reschedule()
        try:
            yield
        finally:
            self._surroundings.acts_unwatched = False
            self._timer.reschedule()

    async def history(self, since: Tip = EMPTY) -> list[Entry]:
        """The entries after `since`, or none if the log does not pass through it."""
        stored = await self._context.store.log.read(self.code, since)
        return list(entries.decode(since, stored or []))

    async def missed(self, after: int, mark: str | None) -> list[Entry] | None:
        """The entries past `after`, or None if the watcher needs a snapshot instead."""
        tip, room = self.log.tip, self.log.require_room()
        if not max(1, tip.seq - LONG_GAP) <= after <= tip.seq or after == room.undone_seq:
            return None
        if after == tip.seq:
            return [] if mark in (None, entries.mark(tip)) else None
        # With a mark, only the gap is read. That matters when a dead node's clients all reconnect.
        since = EMPTY if mark is None else entries.marked(after, mark)
        if since is None:
            return None
        history = await self.history(since)
        missed = [entry for entry in history if after < entry.tip.seq <= self.log.tip.seq]
        if not missed or missed[-1].tip != self.log.tip:
            return None
        return None if any(isinstance(entry.event, events.Undone) for entry in missed) else missed

    def attach(self, watcher: Watcher, missed: list[Entry] | None = None) -> None:
        """Bring the watcher up to date, with the entries that it missed or else a snapshot."""
        room, audience = self.log.require_room(), self.audience
        audience.catch_up_crowd()
        if missed is None or watcher in audience.watchers:
            snapshot = self._snapshot(room)
            gets_legal = watcher.wants_legal and watcher.player == turns.mover(room)
            watcher.send(Outgoing(turns.with_legal(room, snapshot) if gets_legal else snapshot))
        else:
            for entry in missed:
                watcher.send(Outgoing(self._message(entry)))
        self._chat.send_recent(room, watcher)
        if not audience.watchers:
            self._context.store.subscribe(self.code, self)
            self._context.spawn(self._read_chat())
        audience.add(watcher, names.of(watcher.person, room.settings, self._context.policy.screen))
        self._presence.add_newcomer(watcher)
        self._timer.reschedule()

    def detach(self, watcher: Watcher) -> None:
        player, room = self.audience.watchers.get(watcher, ""), self.log.room
        self.audience.remove(watcher, self._context.store.now())
        # Moves leave no mark while everybody is there, so the archive learns here of the next flag.
        if room and room.status == "playing" and room.seats_of(player):
            self._mark()
        if not self.audience.watchers:
            self._context.store.unsubscribe(self.code)
        self._presence.report_soon()
        self._timer.reschedule()

    def said(self, key: bytes) -> ChatLine | None:
        return self._chat.find(key.hex())

    async def say(self, person: Person, request: requests.Say, key: bytes) -> None:
        if not self.said(key):
            room = await self.current()
            earlier = self._chat.lines()
            await self.add_line(chat.say(room, person, request, key.hex(), self.env(), earlier))

    async def add_line(self, line: ChatLine) -> None:
        """Keep and deliver a line that has been decided on. Its `key` is hexadecimal."""
        stored = encode_line(line)
        try:
            await self._context.store.chat.add(self.code, bytes.fromhex(line.key), stored)
        except Unavailable:
            self._chat_missed = True
            raise
        finally:
            # The log does not name a spectator, but the archive must know whom to erase.
            if not self.log.require_room().seats_of(line.player):
                self._mark()
        # With no watchers the earlier lines have not been read, and this must not precede them.
        if self.audience.watchers:
            self.on_chat(stored)

    async def read_presence(self) -> None:
        """A node hears who is on the other nodes only while it has watchers in the room."""
        with suppress(Unreadable):
            await self._presence.refresh()

    def check(self, glance: Glance, is_unlisted: bool) -> None:
        """Sweep if a publication or a report was lost. A quiet room asks nothing of the store."""
        if is_unlisted:
            self._presence.listed = None
        is_current = glance.head == self.log.tip.head and not self._chat_missed
        if self._presence.check(glance) and (is_current or not self.audience.watchers):
            # An outage or a leap of the clock moves deadlines, with no event to say so.
            self._timer.reschedule()
        else:
            self._context.spawn(self.sweep())

    async def sweep(self) -> None:
        """Bring this node's copy and its reports up to date."""
        with suppress(Unavailable, Unreadable):
            await self._presence.report()
        await self.log.catch_up()
        if self._chat_missed:
            await self._read_chat()

    def on_entry(self, entry: Entry) -> None:
        event, audience = entry.event, self.audience
        if isinstance(event, events.Moved):
            if audience.watchers:
                tip = entry.tip
                self._tell_turn(views.moved(self.code, tip.seq, entries.mark(tip), event))
            return
        room = self.log.require_room()
        if isinstance(event, events.Opened | events.Seated):
            audience.set_seats(room, self._context.store.now())
        if audience.watchers:
            if isinstance(message := self._message(entry), wire.Started):
                self._tell_turn(message)
            else:
                audience.broadcast(message)
            if isinstance(event, events.Undone):
                self._tell_turn(self._snapshot(room))
            if isinstance(event, events.Ended):
                self._chat.send_withheld(room)
            if isinstance(event, events.Admission):
                for watcher in list(audience.watchers):
                    if why := admission.why_to_leave(room, watcher.person):
                        self._send_away([watcher], why)
            self._presence.report_soon()

    def on_change(self) -> None:
        self._timer.reschedule()

    def on_rewind(self) -> None:
        room = self.log.require_room()
        self.audience.set_seats(room, self._context.store.now())
        self._tell_turn(self._snapshot(room))
        self._presence.report_soon()
        self._timer.reschedule()

    def on_lost(self, why: Refusal) -> None:
        self._send_away(list(self.audience.watchers), why)

    def on_entries(self, after: int, entries: Sequence[bytes]) -> None:
        if not self.log.apply_published(after, entries):
            self._read_soon()

    def on_chat(self, line: bytes) -> None:
        if room := self.log.room:
            self._chat.receive(room, [line])

    def on_presence(self) -> None:
        self._presence.report_soon()

    def on_erased(self) -> None:
        self._read_soon()
        self._context.spawn(self._read_chat(erased=True))

    def on_subscribed(self) -> None:
        self._read_soon()
        self._presence.report_soon()
        self._context.spawn(self._read_chat())

    def _tell_turn(self, message: turns.Turn) -> None:
        room = self.log.require_room()
        self.audience.tell_turn(message, turns.mover(room), lambda: turns.with_legal(room, message))

    def _send_away(self, watchers: Sequence[Watcher], why: Refusal) -> None:
        self.audience.catch_up_crowd()
        closed = Outgoing(notices.Closed(self.code, why.code, why.message, why.reason))
        for watcher in watchers:
            watcher.send(closed, urgent=False)
            self.detach(watcher)
            watcher.on_closed(self.code)

    def _mark(self) -> None:
        if self._context.pairing.archive:
            self._context.spawn(self._context.store.marks.add(self.code))

    def _read_soon(self) -> None:
        self._read_again = True
        if not self._reading:
            self._reading = True
            self._context.spawn(self._read())

    async def _read(self) -> None:
        try:
            while self._read_again and self.audience.watchers:
                self._read_again = False
                try:
                    await self.log.catch_up()
                except Unavailable:
                    self._read_again = True
                    await asyncio.sleep(0.25)
        finally:
            self._reading = False

    async def _read_chat(self, erased: bool = False) -> None:
        self._chat_missed = False
        known = self._chat.keys() if erased else set()
        try:
            lines = await self._context.store.chat.recent(self.code)
        except Unavailable:
            self._chat_missed = True
            raise
        self._chat.forget(known - {line.key for line in decode_lines(lines)})
        if room := self.log.room:
            self._chat.receive(room, lines)

    def _message(self, entry: Entry) -> object:
        tip, room = entry.tip, self.log.require_room()
        return views.message(self.code, tip.seq, entries.mark(tip), entry.event, room)

    def _snapshot(self, room: Room) -> wire.Snapshot:
        return views.snapshot(self.code, entries.mark(self.log.tip), room)


class Hold(Struct, gc=False):
    """A context manager that keeps a room open on this node."""

    live: LiveRoom
    rooms: dict[str, LiveRoom]

    def __enter__(self) -> LiveRoom:
        self.live.holds += 1
        return self.live

    def __exit__(self, *_: object) -> None:
        live = self.live
        live.holds -= 1
        if live.log.room is None and live.idle:
            self.rooms.pop(live.code).close()
