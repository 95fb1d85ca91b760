"""The list of games. A new game is one entry in `GAMES`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from hopstar_engine.armies import Armies, chess_armies, diamond_armies
from hopstar_engine.assessment import Assessment
from hopstar_engine.chess.cpu.levels import LEVELS as CHESS_LEVELS
from hopstar_engine.chess.sketch import sketch as sketch_chess
from hopstar_engine.chess.state import (
    ChessState,
    DragonchessState,
    FrontierState,
    PhoenixState,
    ScorpionState,
)
from hopstar_engine.diamond import master
from hopstar_engine.diamond.cpu import ranks
from hopstar_engine.diamond.cpu.levels import LEVELS as DIAMOND_LEVELS
from hopstar_engine.diamond.sketch import sketch as sketch_diamond
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.errors import InvalidSetup
from hopstar_engine.line import Line
from hopstar_engine.nim357.levels import LEVELS as NIM_LEVELS
from hopstar_engine.nim357.sketch import sketch as sketch_nim
from hopstar_engine.nim357.state import NimState
from hopstar_engine.quoting import quoted
from hopstar_engine.sketch import Sketch, View
from hopstar_engine.state import Options, State

Player = Callable[[Any, Random, float], str]
"""Chooses a move, given a state of its own game, its only source of chance, and its seconds."""


@dataclass(frozen=True, slots=True)
class Game:
    begin: Callable[[Options, str | None], State]
    players: Mapping[str, Player]
    """The CPU levels, weakest first."""
    compiled: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    """For each level that must be compiled before it keeps time, the function that does so."""
    assess: Callable[[Any, str, float], Assessment] | None = None
    """Judges a move, given the state before it and some seconds. None if there is no coach."""
    sides: tuple[str, ...] = ()
    """Each seat's colour, in a game that has its own. A room's colours are then not shown."""
    sketch: Callable[[View], Sketch] = lambda view: []
    """Draws the board, for the picture of a link. Without it the picture is blank."""
    ranks: Mapping[str, Player] = field(default_factory=dict)
    """A ladder of more CPUs in finer steps, weakest first. Without it the levels serve."""
    best_lines: Callable[[Any, int], tuple[Line, ...]] | None = None
    """So many of the best moves in a state, for a fixed amount of work. None if it cannot tell."""
    armies: Callable[[Any], Armies] | None = None
    """For telling that two positions are alike. Without it, all of the game's positions are."""

    @property
    def cpus(self) -> Mapping[str, Player]:
        """Everybody who can be named for a seat: the levels, then the ranks."""
        return {**self.players, **self.ranks}


def _chess(state: type[ChessState]) -> Game:
    sides = tuple(map(str.lower, state.variant.sides))
    sketch = partial(sketch_chess, state.variant)
    return Game(state.begin, CHESS_LEVELS, sides=sides, sketch=sketch, armies=chess_armies)


GAMES: Mapping[str, Game] = {
    "diamond": Game(
        DiamondState.begin,
        DIAMOND_LEVELS,
        dict.fromkeys(("master", *ranks.COMPILED), master.warm_up),
        master.assess,
        sketch=sketch_diamond,
        ranks=ranks.RANKS,
        best_lines=master.best_lines,
        armies=diamond_armies,
    ),
    "nim357": Game(NimState.begin, NIM_LEVELS, sides=("red", "blue"), sketch=sketch_nim),
    "scorpion": _chess(ScorpionState),
    "frontier": _chess(FrontierState),
    "phoenix": _chess(PhoenixState),
    "dragonchess": _chess(DragonchessState),
}


def find_game(game: str) -> Game:
    if not isinstance(game, str) or game not in GAMES:
        raise InvalidSetup(f"Unknown game {quoted(game)}. The games are: {', '.join(GAMES)}.")
    return GAMES[game]


def new_game(game: str, options: Options | None = None, position: str | None = None) -> State:
    """The first state of a game, at its usual start or at `position`, or `InvalidSetup`."""
    entry = find_game(game)
    if options is not None and not isinstance(options, Mapping):
        raise InvalidSetup(f"The options must be a map of names to values, not {quoted(options)}.")
    if position is not None and not isinstance(position, str):
        raise InvalidSetup(f"The position must be text, not {quoted(position)}.")
    return entry.begin(options or {}, position)
