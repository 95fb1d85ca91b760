"""One state of a chess game, and how the game ends."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from hopstar_engine import duel
from hopstar_engine.chess import display, dragon, fairy, movement, notation, referee
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.tables import tables_for
from hopstar_engine.chess.variant import Variant
from hopstar_engine.errors import IllegalMove
from hopstar_engine.state import Options, State

QUIET_PLIES = 100
"""A game is drawn after this many plies with no capture and no move of a pawn."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ChessState(State):
    """Besides what `State` offers, `board` and `history` are there for the CPUs."""

    variant: ClassVar[Variant]

    board: Board
    history: tuple[int, ...]
    """The keys of the earlier positions that could come again: at most `QUIET_PLIES`."""
    _number: int
    _reason: str | None
    _path: tuple[str, ...]
    _move_facts: dict[str, Any]

    @classmethod
    def begin(cls, options: Options, position: str | None) -> Self:
        duel.check_options(options)
        tables = tables_for(cls.variant)
        text = notation.opening(tables) if position is None else position
        board, number = notation.read_position(tables, text)
        return cls(board, (), number, _ending(board, ()), (), {})

    @property
    def options(self) -> Options:
        return {"players": 2}

    @property
    def position(self) -> str:
        return notation.write_position(self.board, self._number)

    @property
    def turn(self) -> int | None:
        return None if self._reason else self.board.side

    @property
    def places(self) -> tuple[int, ...] | None:
        if self._reason is None:
            return None
        return duel.won_by(self.board.side ^ 1) if self._reason == "checkmate" else duel.DRAW

    @property
    def reason(self) -> str | None:
        return self._reason

    @property
    def path(self) -> tuple[str, ...]:
        return self._path

    def legal_moves(self) -> Sequence[str]:
        return tuple(notation.write_move(self.board.tables, move) for move in self._moves())

    def _moves(self) -> list[int]:
        return [] if self._reason else [move for move, _ in movement.legal(self.board)]

    def play(self, move: str) -> Self:
        if self._reason:
            raise IllegalMove("The game is over.", "game_over")
        before = self.board
        played, board = referee.judge(before, move)
        history = (*self.history, before.key()) if board.clock else ()
        number = min(self._number + (before.side > board.side), notation.LAST_MOVE_NUMBER)
        path, facts = display.path(board.tables.grid, played), display.move_facts(before, played)
        return type(self)(board, history, number, _ending(board, history), path, facts)

    def settle(self) -> Self:
        return self if self._reason else replace(self, _reason="settled")

    def can_win_on_time(self, seat: int) -> bool:
        board = self.board
        return board.bits[seat].bit_count() > 1 or bool(board.placing and board.side == seat)

    def layout(self) -> dict[str, Any]:
        return display.layout(self.board.tables.grid)

    def facts(self) -> dict[str, Any]:
        return display.position_facts(self.board) | deepcopy(self._move_facts)

    def guides(self) -> dict[str, Any]:
        return {"choices": [display.choice(self.board, move) for move in self._moves()]}

    def _fields(self) -> tuple[Any, ...]:
        return self.position, self.board.clock, self.history, self._reason, self._path

    @classmethod
    def _restore(cls, position: str, clock: int, history: tuple[int, ...], *rest: Any) -> Self:
        board, number = notation.read_position(tables_for(cls.variant), position)
        # A position of three levels does not write its clock.
        board.clock = clock
        return cls(board, history, number, *rest)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restore, (*self._fields(), self._move_facts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ChessState):
            return NotImplemented
        return self.game == other.game and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.position}>"


def _ending(board: Board, history: tuple[int, ...]) -> str | None:
    if board.placing:
        return None
    if (board.bits[0] | board.bits[1]).bit_count() == 2:
        return "bare_kings"
    if not movement.can_move(board):
        return "checkmate" if board.in_check(board.side) else "stalemate"
    if history.count(board.key()) >= 2:
        return "repetition"
    return "fifty_moves" if board.clock >= QUIET_PLIES else None


class ScorpionState(ChessState):
    __slots__ = ()
    game = "scorpion"
    variant = fairy.SCORPION


class FrontierState(ChessState):
    __slots__ = ()
    game = "frontier"
    variant = fairy.FRONTIER


class PhoenixState(ChessState):
    __slots__ = ()
    game = "phoenix"
    variant = fairy.PHOENIX


class DragonchessState(ChessState):
    __slots__ = ()
    game = "dragonchess"
    variant = dragon.DRAGONCHESS
