"""Tournaments: making one, playing in it, following it and running it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopstar_protocol import limits
from hopstar_protocol.notices import Notice
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Count, PublicId, Request, Word
from hopstar_protocol.text import require_printable
from hopstar_protocol.values import ChatMode, Options, Status, TimeControl

__all__ = ["Announcement", "Standing", "Terms", "TournamentOk", "TournamentTable"]

Title = Annotated[str, Meta(max_length=limits.TITLE_LENGTH)]


class Terms(Struct, frozen=True):
    """What the organiser chose. `points` has those for each place, and `tie_breaks` their order."""

    game: str
    options: Options
    system: str
    table_size: int
    odd: str
    cpu_level: str
    cpu_pace_ms: int
    clock: TimeControl
    chat: str
    wait_ms: int
    auto_rounds: bool
    duration_ms: int | None
    points: tuple[int, ...]
    bye_points: int
    tie_breaks: tuple[str, ...]
    rated: bool = False


class TournamentTable(Struct, frozen=True):
    """`players` are in seat order, with None for a CPU. `forfeits` are seats that score nothing."""

    room: str
    round: int
    number: int
    players: tuple[str | None, ...]
    places: tuple[int, ...] | None
    forfeits: tuple[int, ...]
    corrected: bool


class Standing(Struct, frozen=True):
    """`status` is in, absent (not paired until they are back) or left."""

    player: str
    name: str | None
    rank: int
    points: int
    played: int
    wins: int
    tie_breaks: tuple[float, ...]
    status: str
    here: bool


class Announcement(Struct, frozen=True):
    text: str
    at: int


class TournamentCreate(Request, frozen=True, kw_only=True):
    """Make a tournament, and organise it. The members of a `club` are in it without joining.

    An odd table is filled with a CPU or given a bye. An arena lasts `duration_ms`, and a table
    waits `wait_ms` for its players.
    """

    game: Word
    system: Literal["round_robin", "swiss", "arena"]
    table_size: Annotated[int, Meta(ge=2, le=3)]
    options: Options | None = None
    rounds: Annotated[int, Meta(ge=1, le=50)] | None = None
    title: Title | None = None
    club: Word | None = None
    odd: Literal["cpu", "bye"] = "cpu"
    cpu_level: Word = "normal"
    cpu_pace_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    clock: TimeControl | None = None
    chat: ChatMode | None = None
    wait_ms: Annotated[int, Meta(ge=1000, le=600_000)] = 60_000
    auto_rounds: bool = True
    duration_ms: Annotated[int, Meta(ge=1000, le=12 * 3_600_000)] | None = None
    rated: bool = False

    def __post_init__(self) -> None:
        require_printable("title", self.title or "")


class TournamentCreateOk(Ok, frozen=True):
    tournament: str


class AboutTournament(Request, frozen=True, kw_only=True):
    tournament: Word


class Tournament(AboutTournament, frozen=True, kw_only=True):
    """Read a tournament. With `follow`, also hear of each change, until another is followed.

    `round` asks for the tables of an earlier round.
    """

    follow: bool = False
    round: Count | None = None


class TournamentOk(Ok, frozen=True):
    """`next_round_at` is when the next round starts by itself, and `ends_at` when an arena ends.

    Between rounds with no `next_round_at`, it may be `waiting_for` players or an organiser.
    An arena's `tables` are those in play, and its `results` the latest to end.
    """

    tournament: str
    title: str | None
    club: str | None
    organiser: str
    terms: Terms
    status: Status
    paused: bool
    round: int
    rounds: int | None
    next_round_at: int | None
    ends_at: int | None
    tables: tuple[TournamentTable, ...]
    byes: tuple[str, ...]
    standings: tuple[Standing, ...]
    announcement: Announcement | None
    waiting_for: str | None
    results: tuple[TournamentTable, ...] = ()


class TournamentChanged(Notice, tag="tournament", frozen=True):
    """The tournament that this connection follows. `view` has an empty `id`."""

    view: TournamentOk


class TournamentUnfollow(Request, frozen=True, kw_only=True):
    """Stop following a tournament."""


class TournamentJoin(AboutTournament, frozen=True, kw_only=True):
    """Enter, or come back after leaving. A latecomer plays from the next pairing.

    An organiser may name another `player`, to bring back one who has left or was removed.
    """

    player: PublicId | None = None


class TournamentLeave(AboutTournament, frozen=True, kw_only=True):
    """Stop being paired, and forfeit any game in play.

    An organiser may name another `player`, who then cannot come back by themselves.
    """

    player: PublicId | None = None


class TournamentStart(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, start the first round, or the later `round` without waiting."""

    round: Count = 1


class TournamentPause(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, stop every table and clock, or let them go on."""

    paused: bool = True


class TournamentAnnounce(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, speak to every table."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.CHAT_LENGTH)]

    def __post_init__(self) -> None:
        require_printable("text", self.text)


class TournamentCorrect(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, set the result of a table that has ended."""

    room: Word
    places: Annotated[tuple[Count, ...], Meta(max_length=limits.SEATS)]
    forfeits: Annotated[tuple[Count, ...], Meta(max_length=limits.SEATS)] = ()


class TournamentFinishRound(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, end each game of this `round` as it stands."""

    round: Count


class TournamentEnd(AboutTournament, frozen=True, kw_only=True):
    """As an organiser, end each game as it stands, and the tournament with them."""


class TournamentExport(AboutTournament, frozen=True, kw_only=True):
    """Get the results as a file for a spreadsheet."""

    language: Literal["en", "ja"] = "en"


class TournamentExportOk(Ok, frozen=True):
    """`csv` is the text to save as UTF-8. It begins with a byte order mark."""

    csv: str


TournamentRequest = (
    TournamentCreate
    | Tournament
    | TournamentUnfollow
    | TournamentJoin
    | TournamentLeave
    | TournamentStart
    | TournamentPause
    | TournamentAnnounce
    | TournamentCorrect
    | TournamentFinishRound
    | TournamentEnd
    | TournamentExport
)
TournamentReply = TournamentCreateOk | TournamentOk | TournamentExportOk
TournamentNotice = TournamentChanged
