"""One state of a Diamond Game, and how a move leads to the next."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, Self

from hopstar_engine.diamond import movement, notation, referee
from hopstar_engine.diamond.choices import choices
from hopstar_engine.diamond.layout import describe_board
from hopstar_engine.diamond.options import read_options
from hopstar_engine.diamond.rules import OWNER, Rules, rules_for
from hopstar_engine.diamond.standings import Standings
from hopstar_engine.errors import IllegalMove
from hopstar_engine.state import Options, State


class DiamondState(State):
    """Besides what `State` offers, `rules`, `cells` and `standings` are there for the CPUs."""

    __slots__ = ("_path", "_reason", "_skipped", "_turn", "cells", "rules", "standings")

    game = "diamond"

    def __init__(
        self,
        rules: Rules,
        cells: str,
        standings: Standings,
        path: Sequence[int],
        turn: int | None,
        reason: str | None = None,
        skipped: tuple[int, ...] = (),
    ) -> None:
        self.rules = rules
        self.cells = cells
        self.standings = standings
        self._path = path
        self._turn = turn
        self._reason = reason
        self._skipped = skipped

    @classmethod
    def begin(cls, options: Options, position: str | None) -> Self:
        rules = rules_for(*read_options(options))
        cells, turn = (
            (rules.opening, rules.setup.first)
            if position is None
            else notation.read_position(rules, position)
        )
        standings = Standings.opening(tuple(seat.distance(cells) for seat in rules.seats))
        state = cls._handed_to(turn or 0, rules, cells, standings, [])
        return state.settle() if turn is None else state

    @classmethod
    def _handed_to(
        cls, due: int, rules: Rules, cells: str, standings: Standings, path: Sequence[int]
    ) -> Self:
        """The state in which the first seat from `due` on that can move is to move."""
        if reason := standings.ending(rules):
            return cls(rules, cells, standings, path, None, reason)
        seats = rules.seats
        skipped: tuple[int, ...] = ()
        for count in range(due, due + len(seats)):
            turn = count % len(seats)
            if standings.distances[turn]:
                if movement.can_move(rules, seats[turn], cells):
                    return cls(rules, cells, standings, path, turn, None, skipped)
                skipped += (turn,)
        return cls(rules, cells, standings, path, None, "stalled")

    @property
    def options(self) -> Options:
        options = self.rules.setup._asdict()
        if not options["handicap"]:
            # Programs and stored games compare options, and know those of an even game without it.
            del options["handicap"]
        return options

    @property
    def position(self) -> str:
        return notation.write_position(self.cells, self._turn)

    @property
    def turn(self) -> int | None:
        return self._turn

    @property
    def places(self) -> tuple[int, ...] | None:
        return self.standings.places() if self._turn is None else None

    @property
    def reason(self) -> str | None:
        return self._reason

    @property
    def path(self) -> tuple[str, ...]:
        return itemgetter(*self._path)(self.rules.board.names) if self._path else ()

    @property
    def finished(self) -> tuple[int | None, ...]:
        return self.standings.places() if self._turn is None else self.standings.taken

    def legal_moves(self) -> Sequence[str]:
        if self._turn is None:
            return ()
        return choices(self.rules, self.rules.seats[self._turn], self.cells).moves

    def play(self, move: str) -> Self:
        rules, before, turn = self.rules, self.cells, self._turn
        if turn is None:
            raise IllegalMove("The game is over.", "game_over")
        seat = rules.seats[turn]
        path, is_swap = notation.read_move(rules.board, move)
        start, end = path[0], path[-1]
        piece, displaced = before[start], before[end]
        changes = [(turn, seat.change(piece, start, end))]
        if is_swap:
            cells = referee.after_swap(rules, seat, before, start, end)
            other = rules.seats[OWNER[displaced]]
            changes.append((other.number, other.change(displaced, end, start)))
        else:
            cells = referee.after_path(rules.board, seat, before, path)
        return self._handed_to(turn + 1, rules, cells, self.standings.after(changes), path)

    def settle(self) -> Self:
        if self._turn is None:
            return self
        return type(self)(self.rules, self.cells, self.standings, self._path, None, "settled")

    def layout(self) -> dict[str, Any]:
        return describe_board(self.rules)

    def facts(self) -> dict[str, Any]:
        facts = {"distances": list(self.standings.distances)}
        if self._skipped:
            facts["skipped"] = list(self._skipped)
        return facts

    def guides(self) -> dict[str, Any]:
        hops: dict[str, dict[str, list[str]]] = {}
        if self._turn is not None:
            name = self.rules.board.names.__getitem__
            graphs = choices(self.rules, self.rules.seats[self._turn], self.cells).graphs
            for start, graph in graphs.items():
                named = hops[name(start)] = {}
                for hole, ends in graph.items():
                    named[name(hole)] = [*map(name, ends)]
        return {"hops": hops}

    def _fields(self) -> tuple[Any, ...]:
        path = tuple(self._path)
        return self.cells, self.standings, path, self._turn, self._reason, self._skipped

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules, *self._fields())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DiamondState):
            return NotImplemented
        return self.rules.setup == other.rules.setup and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        return f"<DiamondState {self.position}>"
