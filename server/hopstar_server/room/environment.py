"""A decision's inputs besides the log. All times are the store's, in milliseconds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hopstar_server.rights import NO_RIGHTS, Rights
from hopstar_server.screening import DEFAULT, Screen


class Person(NamedTuple):
    """Whoever is asking."""

    player: str
    name: str | None = None
    bot: bool = False
    rights: Rights = NO_RIGHTS
    former: tuple[str, ...] = ()
    """The ids under which the player's devices played before they were linked."""

    @property
    def ids(self) -> set[str]:
        return {self.player, *self.former}


class Environment(Struct, frozen=True, gc=False):
    now: int
    away: Mapping[str, int]
    """Since when each of the room's people has had no connection. The others are present."""
    outages: Sequence[tuple[int, int]] = ()
    """From when to when the store was known to be down, oldest first."""
    is_watched: bool = True
    """Whether this node keeps `away` current. It does not in a room that it has only glanced at."""
    screen: Screen = DEFAULT
    spectators: Sequence[str] = ()
    """Given only for a decision that may lock the table."""

    def with_present(self, player: str) -> "Environment":
        """Whoever is asking is there, though they may not be watching the room yet."""
        away = {other: since for other, since in self.away.items() if other != player}
        return replace(self, away=away)
