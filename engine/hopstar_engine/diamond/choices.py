"""All that a seat can do on its turn, by the holes' names. A server needs it for every move."""

from functools import cache, lru_cache
from typing import NamedTuple

from hopstar_engine.diamond import movement, notation
from hopstar_engine.diamond.board import EMPTY, Board
from hopstar_engine.diamond.notation import CHAIN
from hopstar_engine.diamond.rules import Rules, Seat


class Choices(NamedTuple):
    moves: tuple[str, ...]
    """As `movement.paths` gives them, piece by piece, and then the swaps."""
    graphs: dict[int, dict[int, list[int]]]
    """The `movement.hop_graph` of each piece that can hop."""


@lru_cache(maxsize=1)
def choices(rules: Rules, seat: Seat, cells: str) -> Choices:
    """The last is kept, as a turn's moves and its hops are asked for together."""
    board, names, steps = rules.board, rules.board.names, _steps(rules.board, seat)
    moves: list[str] = []
    graphs = {}
    for start in seat.pieces(cells):
        texts = {}
        graph = movement.hop_graph(board, seat, cells, start)
        if graph[start]:
            graphs[start], texts[start] = graph, names[start]
            for hole, landings in graph.items():
                for end in landings:
                    if end not in texts:
                        texts[end] = f"{texts[hole]}{CHAIN}{names[end]}"
            for end in seat.no_stopping.intersection(texts) | {start}:
                del texts[end]
        for end, text in steps[start]:
            if cells[end] == EMPTY:
                texts[end] = text
        moves += texts.values()
    for pair in movement.swaps(rules, seat, cells):
        moves.append(notation.write_move(board, pair, notation.SWAP))
    return Choices(tuple(moves), graphs)


@cache
def _steps(board: Board, seat: Seat) -> dict[int, list[tuple[int, str]]]:
    """Each hole's steps on an empty board, with their text."""
    return {
        start: [
            (end, notation.write_move(board, (start, end)))
            for end in movement.steps(board, seat, board.blank, start)
        ]
        for start in board.names
    }
