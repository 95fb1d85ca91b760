"""The errors for an invalid set-up and an illegal move."""

from collections.abc import Iterable


class InvalidSetup(ValueError):
    """The game, its options or its position cannot be played. The message names the cause.

    `reason` is a stable word for clients to translate. It is `bad_setup` unless the position can
    be read and is impossible. Then `at` has the holes or squares at fault, `seat` is whose they
    are, and `wanted` is how many there should be, where those apply.
    """

    def __init__(
        self,
        *args: object,
        reason: str = "bad_setup",
        at: Iterable[str] = (),
        seat: int | None = None,
        wanted: int | None = None,
    ) -> None:
        super().__init__(*args)
        self.reason = reason
        self.at = tuple(at)
        self.seat = seat
        self.wanted = wanted


class IllegalMove(ValueError):
    """A move that the rules refuse.

    `reason` is a stable word for clients to translate; it is `malformed` when the text is no
    move at all. `hop` counts from 1, and is None when no single hop is at fault.
    """

    def __init__(self, message: str, reason: str, hop: int | None = None) -> None:
        super().__init__(message, reason, hop)
        self.reason = reason
        self.hop = hop

    def __str__(self) -> str:
        return str(self.args[0])
