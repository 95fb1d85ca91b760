"""What passes between a node and the archive."""

from typing import NamedTuple

from msgspec import Struct

from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import GameSummary
from hopstar_protocol.puzzles import Task


class ArchiveDown(Refusal):
    """`cause` is for the operator's log. A write may have taken effect all the same."""

    def __init__(self, cause: str) -> None:
        message = "The server cannot reach its archive. Games go on. Try again shortly."
        super().__init__("unavailable", message, "archive_down")
        self.cause = cause


def bad_passkey(cause: str) -> Refusal:
    return Refusal("not_allowed", f"That passkey cannot be used: {cause}.", "bad_passkey")


class Asker(NamedTuple):
    """`device` is the hash of a token, and `player` is who the node takes it to stand for."""

    device: str
    player: str


class Member(Struct, frozen=True):
    """Somebody who appears in a room. A CPU is the player `cpu:LEVEL`."""

    player: str
    listed: bool = False
    """Whether the game is one of theirs. A spectator who spoke is a member too, to be erased."""
    name: str | None = None
    place: int | None = None
    result: str | None = None
    my_turn: bool = False
    invited: bool = False
    awaited: bool = False
    """Whether another person is waiting for them to move or to accept."""
    news_seq: int = 0
    """The last event that is news to them. A game that is put away stays so until this rises."""


class Notice(Struct, frozen=True):
    """Something to push to a player. `seq` is the event that caused it, and `name` who did."""

    player: str
    kind: str
    seq: int
    send_at: int = 0
    name: str | None = None


class RatedPlace(NamedTuple):
    """A seat of a game that counts. With no `player` and no `level`, its person was erased."""

    seat: int
    player: str | None
    level: str | None
    place: int


class Game(Struct, frozen=True):
    """What a room's log comes to, as it stood at `read_at`. `log` is kept once it has ended."""

    summary: GameSummary
    opened_at: int
    seq: int
    head: bytes
    read_at: int
    members: tuple[Member, ...]
    notices: tuple[Notice, ...]
    log: bytes | None
    club: str | None = None
    tournament: str | None = None
    forfeits: tuple[int, ...] = ()
    rated_places: tuple[RatedPlace, ...] = ()

    @property
    def tip(self) -> tuple[int, bytes]:
        return self.seq, self.head


class Challenged(NamedTuple):
    """A stranger has never sat with the challenger at a table of friends."""

    name: str | None
    is_stranger: bool


class Page(NamedTuple):
    """`tips` says how far the archive has followed each of the games that has not ended."""

    games: list[GameSummary]
    tips: dict[str, tuple[int, bytes]]
    next: str | None


class Mistake(NamedTuple):
    """A position from a player's own game, with the coach's move there and any that a hint gave."""

    task: Task
    better: tuple[str, ...]


class Alias(NamedTuple):
    """`players` has the device's player, and then the ids that were merged into that one.

    Rights are published in the same form, with their key and their JSON.
    """

    device: str
    players: str
    version: int


class Subscription(NamedTuple):
    device: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str | None
    """The host name of the page that subscribed."""


class Delivery(NamedTuple):
    """A notice from the outbox, with where to push it and the number for the app's badge."""

    room: str
    player: str
    kind: str
    seq: int
    subscriptions: list[Subscription]
    badge: int


class StoredPasskey(NamedTuple):
    credential_id: str
    site: str
    """The host name that it was made for: WebAuthn's relying party."""
    public_key: bytes
    sign_count: int


class Erasures(NamedTuple):
    asked: dict[str, int]
    """Each pending player and room, with how often it has been asked for."""
    rooms: list[str]
    """Rooms to delete."""
    mentions: dict[str, set[str]]
    """Some of the rooms that still mention an erased player, each with the ids to blank out."""


class Sighting(NamedTuple):
    """A name that a player has used, in how many rooms, and when last."""

    player: str
    name: str | None
    rooms: int
    last_at: int
