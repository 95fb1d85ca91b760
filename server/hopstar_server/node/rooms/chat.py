"""A room's recent chat on this node, and its delivery to those who may hear it."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec

from hopstar_protocol import notices
from hopstar_protocol.values import ChatLine
from hopstar_server.node.rooms.audience import Audience
from hopstar_server.node.watcher import Outgoing, Watcher
from hopstar_server.room import chat
from hopstar_server.room.state import Room
from hopstar_server.store.contract import CHAT_LINES

encode_line = msgspec.msgpack.Encoder().encode
_decode_line = msgspec.msgpack.Decoder(ChatLine).decode


def decode_lines(stored: Iterable[bytes]) -> list[ChatLine]:
    """Those that are not damaged."""
    lines = []
    for data in stored:
        with suppress(msgspec.DecodeError):
            lines.append(_decode_line(data))
    return lines


class RoomChat:
    __slots__ = ("_audience", "_code", "_recent")

    def __init__(self, code: str, audience: Audience) -> None:
        self._code = code
        self._audience = audience
        self._recent: dict[str, ChatLine] = {}

    def find(self, key: str) -> ChatLine | None:
        return self._recent.get(key)

    def lines(self) -> list[ChatLine]:
        return list(self._recent.values())[-CHAT_LINES:]

    def keys(self) -> set[str]:
        return set(self._recent)

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._recent.pop(key, None)

    def receive(self, room: Room, stored: Iterable[bytes]) -> None:
        """Deliver those of the lines that are new."""
        for line in decode_lines(stored):
            if line.key not in self._recent:
                self._deliver(room, line)
        # Remember twice what the store keeps, so that no stored line is delivered again.
        for key in list(self._recent)[: -2 * CHAT_LINES]:
            del self._recent[key]

    def send_recent(self, room: Room, watcher: Watcher) -> None:
        self._send(room, watcher, self.lines())

    def send_withheld(self, room: Room) -> None:
        """At the end of the game, give its players what the spectators said."""
        for watcher, player in self._audience.watchers.items():
            if room.seats_of(player):
                self._send(room, watcher, filter(chat.is_withheld, self.lines()))

    def _send(self, room: Room, watcher: Watcher, lines: Iterable[ChatLine]) -> None:
        if heard := tuple(line for line in lines if chat.hears(room, watcher.person, line)):
            watcher.send(Outgoing(notices.Chat(self._code, heard)))

    def _deliver(self, room: Room, line: ChatLine) -> None:
        self._recent[line.key] = line
        outgoing = Outgoing(notices.Chat(self._code, (line,)))
        for watcher in self._audience.watchers:
            if chat.hears(room, watcher.person, line):
                watcher.send(outgoing, urgent=False)
