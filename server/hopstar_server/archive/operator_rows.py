"""What passes between the archive and the operator's page. It is sent on as JSON."""

from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from hopstar_protocol.values import ChatLine, Seat

Item = TypeVar("Item")
Facts = dict[str, int | bool | None]

DAY_MS = 86_400_000
NETWORK_BAN_MS = 7 * DAY_MS
"""An address soon passes to somebody else, so its ban ends this long after it was last used."""


class Act(NamedTuple):
    """Where and when the operator does something, for the audit trail."""

    via: Literal["page", "command"]
    now: int


class Paged(Struct, Generic[Item], frozen=True):
    """The latest first. `next` is the following page's `before`."""

    items: list[Item]
    next: int | None


class Scene(Struct, frozen=True):
    """A room, as it stood when it was reported."""

    room: str
    game: str
    status: str
    ply: int
    position: str
    public: bool
    club: str | None
    seats: tuple[Seat, ...]
    chat: tuple[ChatLine, ...]


class Party(Struct, frozen=True):
    player: str
    name: str | None


class Account(Struct, frozen=True, omit_defaults=True):
    """What a report says. `line` is the key of the line in question, which the chat may lack."""

    topic: str
    version: str
    reporter: Party | None
    subject: Party | None
    scene: Scene | None
    line: str | None
    text: str = ""
    page: str = ""
    browser: str = ""
    language: str = ""
    screen: str = ""


class Filed(Struct, frozen=True):
    report: str
    number: int
    made_at: int
    dealt_at: int | None
    account: Account


class Opinion(Struct, frozen=True):
    rating: str
    language: str
    version: str
    given_at: int


class Opinions(Struct, frozen=True):
    asked: int
    ratings: dict[str, int]
    latest: list[Opinion]


class Banned(Struct, frozen=True):
    """`networks` counts the addresses that the ban has reached."""

    player: str
    name: str | None
    reason: str | None
    banned_at: int
    until: int | None
    network: bool
    networks: int


class Found(Struct, frozen=True):
    """`reporters` counts the different players who have reported this one."""

    player: str
    name: str | None
    rooms: int
    seen_at: int | None
    reporters: int
    banned: bool


class Invitation(Struct, frozen=True):
    code: str
    label: str
    places: int
    used: int
    made_at: int


class Deed(Struct, frozen=True):
    number: int
    done_at: int
    via: str
    action: str
    subject: str | None
    note: str | None
    facts: Facts
