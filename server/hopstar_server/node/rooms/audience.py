"""Who is in a room, on this node and on the others."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

import msgspec

from hopstar_protocol.events import Moved
from hopstar_protocol.values import Spectator
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.room.state import NO_HOST, Room

_NAMED = 20
_CROWD = 32
# A report lists these among the players' ids, where an older node takes no notice of them.
_SPECTATOR = "spectator "

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(tuple[list[str], int]).decode


class Audience:
    """A node's report has the ids of the room's players and host, and a count of spectators.

    It names only the latest `_NAMED` of those.
    """

    __slots__ = (
        "_kept",
        "_local",
        "_names",
        "_owed",
        "_people",
        "_remote",
        "_remote_watching",
        "_seated",
        "away",
        "watchers",
    )

    def __init__(self) -> None:
        self.watchers: dict[Watcher, str] = {}
        self.away: dict[str, int] = {}
        """The players and host who have no connection on any node, each with since when."""
        self._local: Counter[str] = Counter()
        self._names: dict[str, str | None] = {}
        self._remote: set[str] | None = None
        self._remote_watching = 0
        self._seated: set[str] = set()
        self._kept: set[str] = set()
        self._people: set[str] = set()
        self._owed: tuple[Outgoing, list[Watcher]] | None = None
        """A move that the players have, and the spectators who are yet to be sent it."""

    @property
    def on_other_nodes(self) -> bool:
        return self._remote is not None

    @property
    def watching(self) -> int:
        return self._local_watching() + self._remote_watching

    def spectators(self, most: int) -> list[Spectator]:
        """At most `most` of this node's, the latest first, and those that the others name."""
        entries = (one.split(" ", 2) for one in self._remote or () if one.startswith(_SPECTATOR))
        remote = [Spectator(player, name or None) for _, player, name in sorted(entries)]
        found = {one.player: one for one in (*islice(self._local_spectators(), most), *remote)}
        return [one for one in found.values() if one.player not in self._people]

    def add(self, watcher: Watcher, name: str | None = None) -> None:
        if watcher not in self.watchers:
            self.watchers[watcher] = watcher.player
            self._local[watcher.player] += 1
            self._names[watcher.player] = name
            self.away.pop(watcher.player, None)

    def remove(self, watcher: Watcher, now: int) -> None:
        self.catch_up_crowd()
        if player := self.watchers.pop(watcher, None):
            self._local[player] -= 1
            if not self._local[player]:
                del self._local[player], self._names[player]
            self._note_absences(now)

    def set_seats(self, room: Room, now: int) -> None:
        self._seated = {seat.player for seat in room.seats if seat.player and seat.kind != "open"}
        self._kept = {seat.player for seat in room.seats if seat.player} - self._seated
        self._people = (self._seated | {room.host}) - {NO_HOST}
        self._note_absences(now)

    def report(self) -> bytes | None:
        """This node's report, for the other nodes."""
        if not self.watchers:
            return None
        latest = islice(self._local_spectators(), _NAMED)
        named = [f"{_SPECTATOR}{one.player} {one.name or ''}" for one in latest]
        people = sorted(filter(self._local.get, self._people))
        return _encode((people + named, self._local_watching()))

    def set_remote(self, reports: Iterable[bytes], now: int) -> None:
        parts = []
        for report in reports:
            with suppress(msgspec.DecodeError):
                parts.append(_decode(report))
        self._remote = {player for people, _ in parts for player in people} if parts else None
        self._remote_watching = sum(watching for _, watching in parts)
        self._note_absences(now)

    def broadcast(self, message: object) -> None:
        self.catch_up_crowd()
        outgoing, seated = Outgoing(message), self._seated
        for watcher, player in self.watchers.items():
            watcher.send(outgoing, player in seated)

    def tell_turn(
        self, message: object, mover: str | None, with_legal: Callable[[], object]
    ) -> None:
        """Broadcast it, but with the legal moves to those of the `mover`'s watchers that asked."""
        if self._owed:
            self.catch_up_crowd()
        outgoing, seated, own = Outgoing(message), self._seated, None
        is_crowded, crowd = len(self.watchers) > _CROWD and type(message) is Moved, []
        for watcher, player in self.watchers.items():
            if player == mover and watcher.wants_legal:
                own = own or Outgoing(with_legal())
                watcher.send(own)
            elif is_crowded and player not in seated:
                crowd.append(watcher)
            else:
                watcher.send(outgoing, player in seated)
        if crowd:
            # Even queueing it for thousands takes milliseconds, so the players' writes go first.
            self._owed = outgoing, crowd
            asyncio.get_running_loop().call_soon(self.catch_up_crowd)

    def catch_up_crowd(self) -> None:
        """This comes before anything that must not overtake a move."""
        if self._owed:
            (outgoing, crowd), self._owed = self._owed, None
            for watcher in crowd:
                watcher.send(outgoing, False)

    def _local_spectators(self) -> Iterator[Spectator]:
        for player in reversed(self._names):
            if player not in self._people and player not in self._kept:
                yield Spectator(player, self._names[player])

    def _local_watching(self) -> int:
        """Somebody whose seat is kept is looking at an invitation, and is no spectator."""
        return len(self._local) - sum(player in self._local for player in self._seated | self._kept)

    def _note_absences(self, now: int) -> None:
        absent = (player for player in self._people if player not in self._local)
        remote = self._remote or ()
        self.away = {
            player: self.away.get(player, now) for player in absent if player not in remote
        }
