"""The coach's opinion of a record, and of one move. A room's `review` is among the `requests`."""

from hopstar_protocol.replies import Ok
from hopstar_protocol.requests import Notation, Request, Word
from hopstar_protocol.values import Options


class ReviewRecord(Request, frozen=True, kw_only=True):
    """As `review`, for the bytes of a record's file, which are base64 in JSON."""

    data: bytes
    progress: bool = False


class Judge(Request, frozen=True, kw_only=True):
    """Ask what a move would cost in a position, as a review's lessons are measured."""

    game: Word
    options: Options | None = None
    position: Notation | None = None
    move: Notation


class JudgeOk(Ok, frozen=True):
    """`cost` is how many moves' worth worse than the best the move is."""

    cost: float


ReviewRequest = ReviewRecord | Judge
