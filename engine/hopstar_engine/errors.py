"""The errors for an invalid set-up and an illegal move."""


class InvalidSetup(ValueError):
    """The game, its options or its position cannot be played. The message names the cause."""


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
