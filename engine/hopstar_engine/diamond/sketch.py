"""The star and its pieces, with seat 0 at the bottom. Neighbouring holes are one unit apart."""

import math
from itertools import pairwise

from hopstar_engine.diamond.board import TIPS, Board
from hopstar_engine.diamond.options import read_options
from hopstar_engine.diamond.rules import KINGS, OWNER, Rules, rules_for
from hopstar_engine.sketch import Figure, Point, Shape, Sketch, View

_WOOD, _STAR, _LATTICE, _HOLE, _TRAIL = "#d9ae72", "#fffaf0", "#d6cbb9", "#ad9672", "#3450b4"
_CAMPS = {
    "red": "#f6bab5",
    "yellow": "#fee7aa",
    "green": "#b2dcbe",
    "blue": "#b9d2f0",
    "purple": "#ddc5ea",
    "orange": "#fcd1a9",
}
_ROW_HEIGHT = math.sqrt(3) / 2
_RIM = 0.52


def sketch(view: View) -> Sketch:
    rules = rules_for(*read_options(view.options))
    board = rules.board
    at = {hole: (x / 2, y * _ROW_HEIGHT) for hole, (x, y) in board.points.items()}
    shapes = _empty_board(rules, at, view.colors)
    trail = [at[board.holes[name]] for name in view.path]
    shapes += [Shape(_TRAIL, hop, 0.05) for hop in pairwise(trail)]
    shapes += [Shape(_TRAIL, (stop,), 0.18) for stop in trail]
    shapes += [Shape(_TRAIL, (end,), 0.5) for end in trail[-1:]]
    # A position's text has each hole's piece at the hole's index.
    pieces = [(at[hole], view.position[hole]) for hole in at if view.position[hole] in OWNER]
    shapes += [Figure(f"{view.colors[OWNER[piece]]} counter", point, 1) for point, piece in pieces]
    shapes += [Figure("crown", (x, y - 0.4), 1) for (x, y), piece in pieces if piece in KINGS]
    return shapes


def _empty_board(rules: Rules, at: dict[int, Point], colors: tuple[str, ...]) -> Sketch:
    board = rules.board
    apexes = tuple(at[hole] for hole in board.apexes)
    shapes: Sketch = [
        Shape(_WOOD, apexes, 0.8),
        Shape(_STAR, apexes[0::2], _RIM),
        Shape(_STAR, apexes[1::2], _RIM),
    ]
    # Where a tip is one seat's home and another's goal, it has the colour of the goal.
    tips = {seat.tip: colors[seat.number] for seat in rules.seats}
    tips |= {(tip + TIPS // 2) % TIPS: color for tip, color in tips.items()}
    for tip, color in tips.items():
        corners = _corners(board, tip, wide=rules.setup.camp == "wide")
        shapes.append(Shape(_CAMPS[color], tuple(at[hole] for hole in corners), _RIM))
    links = ((hole, other) for hole in at for other in board.neighbours[hole] if hole < other)
    shapes += [Shape(_LATTICE, (at[hole], at[other]), 0.015) for hole, other in links]
    shapes += [Shape(_HOLE, (point,), 0.14) for point in at.values()]
    return shapes


def _corners(board: Board, tip: int, wide: bool) -> tuple[int, int, int]:
    apex, camp = board.apexes[tip], board.camp(tip, wide=wide)
    depth = max(board.steps(apex, hole) for hole in camp)
    base = [hole for hole in camp if board.steps(apex, hole) == depth]
    return apex, base[0], base[-1]
