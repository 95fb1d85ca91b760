"""Clubs: a class, a family or a circle, with its members and their cards."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopstar_protocol import limits
from hopstar_protocol.history import GameSummary
from hopstar_protocol.notices import Notice
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import PublicId, Request, Word
from hopstar_protocol.text import require_printable
from hopstar_protocol.values import ChatMode, Status

__all__ = [
    "Card",
    "ClubMember",
    "ClubOffice",
    "ClubPerson",
    "ClubTournament",
    "ClubView",
    "ListColumn",
    "ListedName",
]

MEMBERS = 500
LIST_LENGTH = 20_000
LIST_COLUMNS = 50
PICTURES = 40

Title = Annotated[str, Meta(max_length=limits.TITLE_LENGTH)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Column = Annotated[int, Meta(ge=0, lt=LIST_COLUMNS)]


def _require_text(field: str, text: str | None) -> None:
    if text is not None:
        require_printable(field, text)
        if not text.strip():
            raise ValueError(f"`{field}` has a blank where some text is needed")


class ClubMember(Struct, frozen=True):
    """The counts are of the club's finished games that had at least two people."""

    player: str
    name: str
    organiser: bool
    carded: bool
    games: int
    wins: int
    draws: int
    losses: int


class ClubPerson(Struct, frozen=True):
    player: str
    name: str


class ClubOffice(Struct, frozen=True):
    """What organisers alone see. `key` is that of the joining link, and `joining` its state.

    `removed` are those who had cards, and can be given a new one or be erased.
    """

    joining: str
    key: str
    applicants: tuple[ClubPerson, ...]
    removed: tuple[ClubPerson, ...]


class ClubTournament(Struct, frozen=True):
    tournament: str
    title: str | None
    game: str
    system: str
    status: Status
    round: int
    created_at: int


class ClubView(Struct, frozen=True):
    """`tables` are the games that have not ended, challenges among them, and `results` the latest
    that have. Their seats have the names that members have now, and none for anybody else.
    """

    club: str
    title: str
    chat: str
    strangers: bool
    members: tuple[ClubMember, ...]
    here: tuple[str, ...]
    tables: tuple[GameSummary, ...]
    results: tuple[GameSummary, ...]
    tournaments: tuple[ClubTournament, ...]
    office: ClubOffice | None


class Card(Struct, frozen=True):
    """`code` signs the member in, as the `link` of a `hello`. `qr` is as the rows of `qr`."""

    player: str
    name: str
    code: str
    qr: tuple[str, ...] | None = None


class ListColumn(Struct, frozen=True):
    """A column of a pasted list that has some text: its heading, and its first few cells."""

    index: int
    heading: str | None
    samples: tuple[str, ...]


class ListedName(Struct, frozen=True):
    """`notes` has any of shortened, numbered (to tell it from another) and member (already one)."""

    name: str
    line: int
    notes: tuple[str, ...]


class ClubCreate(Request, frozen=True, kw_only=True):
    """Make a club, and organise it under this `name`, by default that of `hello`."""

    title: Title
    name: Name | None = None

    def __post_init__(self) -> None:
        _require_text("title", self.title)
        _require_text("name", self.name)


class ClubCreateOk(Ok, frozen=True):
    club: str


class AboutClub(Request, frozen=True, kw_only=True):
    club: Word


class Club(AboutClub, frozen=True, kw_only=True):
    """Read a club's page. With `follow`, also hear of each change, until another is followed."""

    follow: bool = False


class ClubOk(Ok, frozen=True):
    view: ClubView


class ClubChanged(Notice, tag="club", frozen=True):
    """The club that this connection follows."""

    view: ClubView


class ClubUnfollow(Request, frozen=True, kw_only=True):
    """Stop following a club."""


class ClubConfigure(AboutClub, frozen=True, kw_only=True):
    """As an organiser, change the fields that are given. `new_key` replaces the joining link."""

    title: Title | None = None
    chat: ChatMode | None = None
    strangers: bool | None = None
    joining: Literal["closed", "approval", "open"] | None = None
    new_key: bool = False

    def __post_init__(self) -> None:
        _require_text("title", self.title)


class ClubDelete(AboutClub, frozen=True, kw_only=True):
    """As an organiser, delete the club, and erase all who have or had its cards."""


class ClubReadList(AboutClub, frozen=True, kw_only=True):
    """As an organiser, find the names in a pasted list. Nothing is stored.

    `columns` chooses those to read. If `joined`, they are the parts of one name.
    """

    text: Annotated[str, Meta(max_length=LIST_LENGTH)]
    columns: Annotated[tuple[Column, ...], Meta(max_length=LIST_COLUMNS)] = ()
    joined: bool = False


class ClubReadListOk(Ok, frozen=True):
    """`chosen` are the `columns` that were read, and `unsure` says that others might be the names.

    `skipped` has each line that had text but gave no name.
    """

    names: tuple[ListedName, ...]
    columns: tuple[ListColumn, ...]
    chosen: tuple[int, ...]
    joined: bool
    unsure: bool
    skipped: tuple[str, ...]


class ClubAdd(AboutClub, frozen=True, kw_only=True):
    """As an organiser, add a member with a card for each name that no member has yet."""

    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MEMBERS)]

    def __post_init__(self) -> None:
        for name in self.names:
            _require_text("names", name)


class ClubAddOk(Ok, frozen=True):
    """`existing` are the names that were not added."""

    cards: tuple[Card, ...]
    existing: tuple[str, ...]


class ClubCards(AboutClub, frozen=True, kw_only=True):
    """As an organiser, list the cards, or those of some `players`.

    With `url`, each has a QR code of that text followed by its code.
    """

    players: Annotated[tuple[PublicId, ...], Meta(max_length=PICTURES)] | None = None
    url: Annotated[str, Meta(max_length=200, pattern=r"^[!-~]+$(?!\n)")] | None = None

    def __post_init__(self) -> None:
        if self.url and self.players is None:
            raise ValueError("`url` goes with `players`")


class ClubCardsOk(Ok, frozen=True):
    cards: tuple[Card, ...]


class AboutMember(AboutClub, frozen=True, kw_only=True):
    player: PublicId


class ClubReplaceCard(AboutMember, frozen=True, kw_only=True):
    """As an organiser, sign a card's devices out and make a new card. A removed member is back."""


class ClubRename(AboutMember, frozen=True, kw_only=True):
    """Change the name that somebody has in the club: as an organiser anybody's, or one's own."""

    name: Name

    def __post_init__(self) -> None:
        _require_text("name", self.name)


class ClubSetRole(AboutMember, frozen=True, kw_only=True):
    """As an organiser, approve an applicant, or appoint or dismiss an organiser."""

    role: Literal["member", "organiser"]


class ClubRemove(AboutMember, frozen=True, kw_only=True):
    """Leave, or as an organiser remove a member or refuse an applicant.

    `erase` deletes for good somebody who has or had a card.
    """

    erase: bool = False


class ClubLook(Request, frozen=True, kw_only=True):
    """See which club a joining link's `key` leads to."""

    key: Word


class ClubJoin(Request, frozen=True, kw_only=True):
    """Join, or apply to, under this `name`, by default that of `hello`."""

    key: Word
    name: Name | None = None

    def __post_init__(self) -> None:
        _require_text("name", self.name)


class ClubJoinOk(Ok, frozen=True):
    """`role` is the asker's: organiser, member, applicant or None."""

    club: str
    title: str
    approval: bool
    role: str | None


ClubRequest = (
    ClubCreate
    | Club
    | ClubUnfollow
    | ClubConfigure
    | ClubDelete
    | ClubReadList
    | ClubAdd
    | ClubCards
    | ClubReplaceCard
    | ClubRename
    | ClubSetRole
    | ClubRemove
    | ClubLook
    | ClubJoin
)
ClubReply = ClubCreateOk | ClubOk | ClubReadListOk | ClubAddOk | ClubCardsOk | ClubJoinOk
ClubNotice = ClubChanged
