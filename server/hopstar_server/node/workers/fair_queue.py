"""A bounded queue in which addresses take turns, and so do the players of each address."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")

PER_PLAYER = 8


class Payer(NamedTuple):
    address: str
    player: str


class FairQueue(Generic[Item]):
    def __init__(self, size: float) -> None:
        self._size = size
        self._length = 0
        self._waiting: dict[str, dict[str, deque[Item]]] = {}
        """By address and then by player, each in the order of their turns."""

    def __len__(self) -> int:
        return self._length

    def has_space(self, payer: Payer) -> bool:
        """A full queue still has space for an address with less than its share."""
        if len(self._waiting.get(payer.address, {}).get(payer.player, ())) >= PER_PLAYER:
            return False
        return self._length < self._size or (
            self._count(payer.address) + 1 < max(map(self._count, self._waiting))
        )

    def put(self, payer: Payer, item: Item) -> Item | None:
        """Add an item for which there is space. Returns the one that it pushed out, if any."""
        pushed_out = self._push_out() if self._length >= self._size else None
        self._waiting.setdefault(payer.address, {}).setdefault(payer.player, deque()).append(item)
        self._length += 1
        return pushed_out

    def take(self) -> Item:
        address = next(iter(self._waiting))
        players = self._waiting[address] = self._waiting.pop(address)
        player = next(iter(players))
        items = players[player] = players.pop(player)
        item = items.popleft()
        self._note_removal(address, player)
        return item

    def _push_out(self) -> Item:
        """The newest item of the player who has the most, at the address that has the most."""
        address = max(self._waiting, key=self._count)
        players = self._waiting[address]
        player = max(reversed(players), key=lambda name: len(players[name]))
        item = players[player].pop()
        self._note_removal(address, player)
        return item

    def _count(self, address: str) -> int:
        return sum(map(len, self._waiting.get(address, {}).values()))

    def _note_removal(self, address: str, player: str) -> None:
        self._length -= 1
        players = self._waiting[address]
        if not players[player]:
            del players[player]
        if not players:
            del self._waiting[address]
