"""The moves of a game, as a list that shares its past: adding one costs the same at any length."""

from collections.abc import Callable, Iterator

from hopstar_engine import State

_KEPT_EVERY = 32


class Line:
    """The last move and the line before it. `Line()` is the line of no moves."""

    __slots__ = ("_state", "_tried", "before", "covered", "move", "ply", "seat")

    def __init__(
        self, before: "Line | None" = None, seat: int = 0, move: str = "", covered: bool = False
    ) -> None:
        self.before = before
        self.seat = seat
        self.move = move
        self.covered = covered
        self.ply: int = before.ply + 1 if before else 0
        self._state: State | None = None
        self._tried: tuple[str, State] | None = None

    def then(self, seat: int, move: str, covered: bool) -> "Line":
        """This line and one more move, which is not played again if it was the last one tried."""
        line = Line(self, seat, move, covered)
        tried, self._tried = self._tried, None
        if tried and tried[0] == move:
            line._state = tried[1]
            if self.ply % _KEPT_EVERY:
                self._state = None
        return line

    def note_tried(self, move: str, after: State) -> None:
        self._tried = move, after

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

        The result is remembered in place of that one, so a game does not hold a state for each
        move. One is kept now and then, from which a takeback has little to replay.
        """
        if self._state is not None:
            return self._state
        unplayed = []
        line = self
        while line._state is None and line.before:
            unplayed.append(line)
            line = line.before
        state = line._state or start()
        for later in reversed(unplayed):
            line._state = None if line.ply % _KEPT_EVERY else state
            state, line = state.play(later.move), later
        return self.remember(state)

    def remember(self, state: State) -> State:
        self._state = state
        return state
