"""The moves of a game, as a list that shares its past: adding one costs the same at any length."""

from collections.abc import Callable, Iterator

from hopstar_engine import State


class Line:
    """The last move and the line before it. `Line()` is the line of no moves."""

    __slots__ = ("_state", "before", "covered", "move", "ply", "seat")

    def __init__(
        self, before: "Line | None" = None, seat: int = 0, move: str = "", covered: bool = False
    ) -> None:
        self.before = before
        self.seat = seat
        self.move = move
        self.covered = covered
        self.ply: int = before.ply + 1 if before else 0
        self._state: State | None = None

    def backwards(self) -> Iterator["Line"]:
        """The line as it stood after each move, from the latest to the first."""
        line = self
        while line.before:
            yield line
            line = line.before

    def forwards(self) -> list["Line"]:
        return list(self.backwards())[::-1]

    def cut(self, ply: int) -> "Line":
        line = self
        while line.before and line.ply > ply:
            line = line.before
        return line

    def state(self, start: Callable[[], State]) -> State:
        """Play the line from the nearest state that is known, or from `start()`.

        The result is remembered in place of that one, so a game holds one state, not one a move.
        """
        moves = []
        known = self
        while known._state is None and known.before:
            moves.append(known.move)
            known = known.before
        state = known._state or start()
        for move in reversed(moves):
            state = state.play(move)
        known._state = None
        self._state = state
        return state

    def remember(self, state: State) -> State:
        self._state = state
        return state
