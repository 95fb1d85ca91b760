"""The moves of a game, as a list that shares its past: adding one costs the same at any length."""

from collections.abc import Callable, Iterator, Mapping

from hopstar_engine import State

KEPT_EVERY = 32


class MoveList:
    """A linked list: the last move, and the list before it. `MoveList()` has no moves."""

    __slots__ = ("_next", "_state", "before", "covered", "move", "ply", "seat")

    def __init__(
        self, before: "MoveList | None" = None, seat: int = 0, move: str = "", covered: bool = False
    ) -> None:
        self.before = before
        self.seat = seat
        self.move = move
        self.covered = covered
        self.ply: int = before.ply + 1 if before else 0
        self._state: State | None = None
        self._next: tuple[str, State] | None = None

    def then(self, seat: int, move: str, covered: bool) -> "MoveList":
        """This list and one more move, with the state that `cache_next` was given for it."""
        moves = MoveList(self, seat, move, covered)
        cached, self._next = self._next, None
        if cached and cached[0] == move:
            moves._state = cached[1]
            if self.ply % KEPT_EVERY:
                self._state = None
        return moves

    def cache_next(self, move: str, after: State) -> None:
        self._next = move, after

    def backwards(self) -> Iterator["MoveList"]:
        """The list as it stood after each move, from the latest to the first."""
        moves = self
        while moves.before:
            yield moves
            moves = moves.before

    def forwards(self) -> list["MoveList"]:
        return list(self.backwards())[::-1]

    def cut(self, ply: int) -> "MoveList":
        moves = self
        while moves.before and moves.ply > ply:
            moves = moves.before
        return moves

    @property
    def has_state(self) -> bool:
        return self._state is not None

    def unplayed(self) -> list["MoveList"]:
        """The moves that `state` would replay, the latest first."""
        unplayed = []
        moves = self
        while moves._state is None and moves.before:
            unplayed.append(moves)
            moves = moves.before
        return unplayed

    def state(self, start: Callable[[], State]) -> State:
        """The engine's state, replayed from the nearest cached one or from `start()`.

        To save memory, only the latest state and every `KEPT_EVERY`th stay cached. Those spare
        a takeback from replaying the whole game.
        """
        if self._state is not None:
            return self._state
        unplayed = self.unplayed()
        moves = self.cut(self.ply - len(unplayed))
        state = moves._state or start()
        for later in reversed(unplayed):
            moves._state = None if moves.ply % KEPT_EVERY else state
            state, moves = state.play(later.move), later
        return self.remember(state)

    def remember_all(self, states: Mapping[int, State]) -> None:
        """Cache states that were worked out elsewhere from these same moves, each at its ply."""
        for moves in self.backwards():
            if moves.ply in states:
                moves.remember(states[moves.ply])

    def remember(self, state: State) -> State:
        self._state = state
        return state
