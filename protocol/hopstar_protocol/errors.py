"""Why a request was refused."""

from typing import Literal

from msgspec import Struct

ErrorCode = Literal[
    "bad_request",
    "unknown_room",
    "unreadable_room",
    "room_full",
    "not_allowed",
    "stale",
    "not_your_turn",
    "illegal_move",
    "bad_record",
    "rate_limited",
    "internal",
    "unavailable",
]


class Error(Struct, tag="error", frozen=True, omit_defaults=True):
    """The reply to a refused request. Nothing has changed."""

    id: str | None
    code: str
    message: str
    reason: str | None = None
    hop: int | None = None
    ply: int | None = None
    line: int | None = None
    move: str | None = None
    retry_after_ms: int | None = None
    game: str | None = None
    at: tuple[str, ...] | None = None
    seat: int | None = None
    wanted: int | None = None


class Refusal(Exception):
    """An `Error` as an exception: the server raises it to reply, the client on receiving one."""

    def __init__(
        self,
        code: ErrorCode | str,
        message: str,
        reason: str | None = None,
        *,
        hop: int | None = None,
        ply: int | None = None,
        line: int | None = None,
        move: str | None = None,
        retry_after_ms: int | None = None,
        game: str | None = None,
        at: tuple[str, ...] | None = None,
        seat: int | None = None,
        wanted: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.reason = reason
        self.hop = hop
        self.ply = ply
        self.line = line
        self.move = move
        self.retry_after_ms = retry_after_ms
        self.game = game
        self.at = at
        self.seat = seat
        self.wanted = wanted

    def __reduce__(self) -> tuple[object, ...]:
        # The default calls the class with `args`, which fit neither this nor a subclass.
        return type(self).__new__, (type(self), *self.args), vars(self)

    @classmethod
    def from_error(cls, error: Error) -> "Refusal":
        return cls(**{field: getattr(error, field) for field in _DETAILS})

    def to_error(self, request_id: str | None) -> Error:
        return Error(request_id, **{field: getattr(self, field) for field in _DETAILS})


_DETAILS = [field for field in Error.__struct_fields__ if field != "id"]
