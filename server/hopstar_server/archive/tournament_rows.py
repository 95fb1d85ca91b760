"""A tournament, as it passes between a node and the archive."""

from typing import Literal, NamedTuple

from msgspec import Struct

from hopstar_protocol.errors import Refusal
from hopstar_protocol.tournaments import Terms
from hopstar_protocol.values import Status
from hopstar_server.archive.rows import Asker

ACTIVE = "in", "absent"
"""The statuses of the entrants who may still be paired."""

WaitingFor = Literal["players", "organiser"]


class Ask(NamedTuple):
    """Who asks for a change to which tournament. `key` is that of their request."""

    tournament: str
    asker: Asker
    key: bytes
    now: int


class Entrant(Struct, frozen=True, gc=False):
    number: int
    player: str
    name: str | None
    status: Literal["in", "absent", "left", "removed", "gone"]
    """One who is `gone` was erased or merged into another entrant, or is out of the club."""
    starter: bool
    """Whether they were there for the first round, and so in a round robin's schedule."""
    free_at: int
    """When they entered, or their last game ended."""


class Pairing(Struct, frozen=True, gc=False):
    """A table. `seats` has entrants' numbers, and None for a CPU. A bye has no room."""

    round: int
    number: int
    room: str | None
    seats: tuple[int | None, ...]
    places: tuple[int, ...] | None = None
    forfeits: tuple[int, ...] = ()
    corrected: bool = False
    ended_at: int | None = None


class Round(NamedTuple):
    """A round that has been paired. `rounds` is how many there will be."""

    number: int
    rounds: int | None
    pairings: list[Pairing]


class Record(Struct, frozen=True, kw_only=True):
    """The defaults are those of a new tournament."""

    tournament: str
    title: str | None
    club: str | None
    organiser: str
    terms: Terms
    secret: str
    """What the draw and the rooms' codes are made from, so that nobody can foresee either."""
    capacity: int
    rounds: int | None
    active_at: int
    """When it last went forward: by an entry before the start, a round, a result or a pause."""
    status: Status = "waiting"
    round: int = 0
    """The last round whose rooms are open, and whose players have been called."""
    paired: int = 0
    """The last round that has been paired. Each batch of an arena's tables counts as a round."""
    bell: int = 0
    """The games of this round, and of those before it, are to end as they stand."""
    closing: bool = False
    """Whether it is to end as soon as its games have."""
    waiting_for: WaitingFor | None = None
    """Set once a round that was due could not begin."""
    paused_at: int | None = None
    ends_at: int | None = None
    announcement: str | None = None
    announcer: str | None = None
    announced_at: int | None = None
    orders: int = 0
    """How many changes there have been that its rooms must follow."""
    visit_at: int = 0
    """When its rooms are next to be compared with it."""
    version: int = 0
    entrants: dict[int, Entrant] = {}
    """By number, in order."""
    pairings: tuple[Pairing, ...] = ()

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def is_arena(self) -> bool:
        return self.terms.system == "arena"

    def active(self) -> list[Entrant]:
        return [one for one in self.entrants.values() if one.status in ACTIVE]

    def in_play(self) -> list[Pairing]:
        return [one for one in self.pairings if one.places is None]


class Obstacles(NamedTuple):
    """By entrants' numbers: those who may not play now, and the pairs who must not meet."""

    barred: set[int]
    apart: list[tuple[int, int]]


def unknown_tournament() -> Refusal:
    return Refusal("unknown_room", "There is no such tournament.", "unknown_tournament")


def ended() -> Refusal:
    return Refusal("not_allowed", "The tournament has ended.", "tournament_ended")
