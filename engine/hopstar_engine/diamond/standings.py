"""How far each seat has come: distances, places, and the counters that end a stalled game."""

from collections.abc import Iterable
from typing import NamedTuple

from hopstar_engine.diamond.rules import Rules


class Standings(NamedTuple):
    distances: tuple[int, ...]
    lowest: tuple[int, ...]
    """Each seat's lowest distance so far."""
    taken: tuple[int | None, ...]
    """The places of the seats that have finished."""
    idle: int
    """Moves in a row that brought no seat to a new lowest distance."""
    moves: int

    @classmethod
    def opening(cls, distances: tuple[int, ...]) -> "Standings":
        """A position holds no history, so seats that have already finished share first place."""
        return cls(distances, distances, tuple(None if left else 1 for left in distances), 0, 0)

    def after(self, changes: Iterable[tuple[int, int]]) -> "Standings":
        """After a move that changes these seats' distances by so much, the mover's given first."""
        distances, lowest, taken, idle, moves = self
        now, least = list(distances), list(lowest)
        idle += 1
        for seat, change in changes:
            left = now[seat] = now[seat] + change
            if left < least[seat]:
                least[seat], idle = left, 0
            if not left:
                taken = (*taken[:seat], now.count(0), *taken[seat + 1 :])
        return Standings(tuple(now), tuple(least), taken, idle, moves + 1)

    def ending(self, rules: Rules) -> str | None:
        """The reason why play stops here, if it does."""
        if self.distances.count(0) >= rules.finishers_needed:
            return "finished"
        if self.idle >= rules.idle_limit or self.moves >= rules.move_limit:
            return "stalled"
        return None

    def places(self) -> tuple[int, ...]:
        """Finished seats keep their places, and the others follow by distance."""
        return tuple(
            place or 1 + sum(other < left for other in self.distances)
            for place, left in zip(self.taken, self.distances, strict=True)
        )
