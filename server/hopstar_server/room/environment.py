"""A decision's inputs besides the log. All times are the store's, in milliseconds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct


class Person(NamedTuple):
    """Whoever is asking."""

    player: str
    name: str | None = None
    bot: bool = False


class Environment(Struct, frozen=True, gc=False):
    now: int
    away: Mapping[str, int]
    """Since when each of the room's people has had no connection. The others are present."""
    outages: Sequence[tuple[int, int]] = ()
    """From when to when the store was known to be down, oldest first."""

    def with_present(self, player: str) -> "Environment":
        """Whoever is asking is there, though they may not be watching the room yet."""
        away = {other: since for other, since in self.away.items() if other != player}
        return Environment(self.now, away, self.outages)
