"""What every game offers to rooms, CPUs and records."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

Options = Mapping[str, str | int | bool]


class State(ABC):
    """One moment of a game. States never change, and they pickle small.

    Seats need not alternate: a seat may be skipped, or move twice running. A state may remember
    more than its `position` says, such as repetitions or the order of finishing.
    """

    __slots__ = ()

    game: ClassVar[str]
    """The id that `new_game` takes."""

    @property
    @abstractmethod
    def options(self) -> Options:
        """Every option with its value, defaults included, so that they rebuild these rules.

        Two names mean the same in every game: `players`, which is always there, and `first`,
        the seat that starts, in games that let any seat start.
        """

    @property
    @abstractmethod
    def position(self) -> str:
        """The position, in the game's notation."""

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """The seat to move, which has a legal move, or None once the game has ended."""

    @property
    @abstractmethod
    def places(self) -> tuple[int, ...] | None:
        """None while the game goes on, then a place for each seat. Equals share a place."""

    @property
    @abstractmethod
    def reason(self) -> str | None:
        """None while the game goes on, then a stable word for why it ended."""

    @property
    @abstractmethod
    def path(self) -> tuple[str, ...]:
        """The holes or squares of the move that led here; empty in a first position."""

    @property
    def finished(self) -> tuple[int | None, ...]:
        """Each seat's place if it is already certain, else None."""
        return self.places or (None,) * int(self.options["players"])

    @abstractmethod
    def legal_moves(self) -> Sequence[str]:
        """The moves of the seat to move; none once the game has ended."""

    @abstractmethod
    def play(self, move: str) -> Self:
        """The state after `move`, or `IllegalMove`."""

    @abstractmethod
    def settle(self) -> Self:
        """Stop the game here and rank the seats as they stand. An ended game stays as it is."""

    def can_win_on_time(self, seat: int) -> bool:
        """Whether this seat wins if its rival runs out of time here. If not, it is a draw."""
        return True

    def layout(self) -> dict[str, Any]:
        """What a client needs to draw the empty board, as JSON values."""
        return {}

    def facts(self) -> dict[str, Any]:
        """What a client shows beside the position, as JSON values. Sent with every move."""
        return {}

    def guides(self) -> dict[str, Any]:
        """What a client needs besides `legal_moves` to enter a move, as JSON values."""
        return {}
