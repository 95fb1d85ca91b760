"""Blocking a player, reporting to the operator, and being let in to a closed server."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopstar_protocol.limits import NAME_LENGTH
from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import PublicId, Request, Word
from hopstar_protocol.text import require_printable

__all__ = ["Blocked"]

Topic = Literal["unkind", "personal", "name", "spoiling", "other", "problem"]
Rating = Literal["good", "okay", "bad"]
Detail = Annotated[str, Meta(max_length=400)]


class Blocked(Struct, frozen=True):
    player: str
    name: str | None


class Block(Request, frozen=True, kw_only=True):
    """Keep away from a player, who is not told. `name` is what one's own list calls them."""

    player: PublicId
    name: Annotated[str, Meta(max_length=NAME_LENGTH)] | None = None

    def __post_init__(self) -> None:
        require_printable("name", self.name or "")


class Unblock(Request, frozen=True, kw_only=True):
    """Take back a block."""

    player: PublicId


class Blocks(Request, frozen=True, kw_only=True):
    """List whom one has blocked, the latest first."""


class BlocksOk(Ok, frozen=True):
    blocked: tuple[Blocked, ...]


class Report(Request, frozen=True, kw_only=True):
    """Tell the operator of a `player`, of the `line` of chat with that key, or of a problem.

    The server adds the room's seats and chat. The last four fields describe the client.
    """

    topic: Topic
    player: PublicId | None = None
    room: Word | None = None
    line: PublicId | None = None
    text: Annotated[str, Meta(max_length=1000)] = ""
    page: Detail = ""
    browser: Detail = ""
    language: Word = ""
    screen: Word = ""

    def __post_init__(self) -> None:
        if (self.topic == "problem") == bool(self.player):
            raise ValueError("`player` goes with every `topic` but `problem`")
        if self.line and not (self.room and self.player):
            raise ValueError("`line` goes with `room` and `player`")
        require_printable("text", self.text.replace("\n", ""))
        for field in "page", "browser", "language", "screen":
            require_printable(field, getattr(self, field))


class FeedbackDue(Request, frozen=True, kw_only=True):
    """Learn whether it is time to ask the player how it was. The answer is yes only once."""


class FeedbackDueOk(Ok, frozen=True):
    due: bool


class Feedback(Request, frozen=True, kw_only=True):
    """Say how it was. Only a player's first answer counts."""

    rating: Rating
    language: Literal["en", "ja"] = "en"


class Redeem(Request, frozen=True, kw_only=True):
    """Use one of the operator's invitations, to open tables on a server that needs one."""

    code: Word


SafetyRequest = Block | Unblock | Blocks | Report | FeedbackDue | Feedback | Redeem
SafetyReply = BlocksOk | FeedbackDueOk
