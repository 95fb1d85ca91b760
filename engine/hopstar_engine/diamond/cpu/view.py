"""The board as the CPU to move sees it: the moves worth making, and routes of several turns."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from hopstar_engine.diamond import movement
from hopstar_engine.diamond.board import EMPTY, Board
from hopstar_engine.diamond.rules import OWNER, PLAIN, Seat
from hopstar_engine.diamond.state import DiamondState


class Move(NamedTuple):
    start: int
    end: int
    piece: str
    rows: int
    """How many steps nearer to the goal's apex the piece ends."""


class SeatView:
    """Other seats' pieces are taken to stay where they are."""

    def __init__(self, state: DiamondState, turn: int) -> None:
        self.rules = rules = state.rules
        self.board = rules.board
        self.seat = seat = rules.seats[turn]
        self.cells = cells = state.cells
        self.distance = state.standings.distances[turn]
        self.has_backed_off = self.distance > state.standings.lowest[turn]
        self.intruders = [hole for hole in seat.goal if OWNER.get(cells[hole], turn) != turn]
        # A swap takes a piece from outside the goal, so that is where the king must wait.
        self.king_waits = rules.setup.swap and seat.apex in self.intruders
        self.in_the_way = self._holes_that_others_need()
        self.avoided = {
            seat.plain: {*self.in_the_way, *([seat.apex] if rules.setup.king else [])},
            seat.king: {*self.in_the_way, *(seat.goal if self.king_waits else [])},
        }

    def _holes_that_others_need(self) -> list[int]:
        """Holes of other goals, deepest first. The fuller a goal, the further out they reach."""
        needed = []
        for other in self.rules.seats:
            if other is not self.seat:
                arrived = sum(OWNER.get(self.cells[hole]) == other.number for hole in other.goal)
                depths = ((other.to_go[hole], hole) for hole in other.goal)
                needed += [(depth, hole) for depth, hole in depths if depth**2 < 2 * arrived]
        return [hole for _, hole in sorted(needed)]

    def landings(self, cells: str, start: int) -> list[int]:
        """The start, then each hole that its piece can hop to. For speed it keeps no paths."""
        board, seat = self.board, self.seat
        if cells[start] == seat.king:
            return list(movement.hop_graph(board, seat, cells, start))
        # A plain piece lands an even number of holes from its start, so it never hops over the
        # start and need not be taken off the board.
        reached, hops = [start], _plain_hops(board, seat)
        for hole in reached:
            for hurdle, end in hops[hole]:
                if cells[end] == EMPTY and cells[hurdle] in PLAIN and end not in reached:
                    reached.append(end)
        return reached

    def ends(self, cells: str, start: int) -> list[int]:
        """Where the piece may end its turn."""
        reached = self.landings(cells, start)
        for end in self.board.neighbours[start]:
            if cells[end] == EMPTY and end not in reached:
                reached.append(end)
        return [end for end in reached[1:] if end not in self.seat.no_stopping]

    def holes_that_matter(self, start: int) -> set[int]:
        """The holes where a piece's arrival or departure could change the `ends` of this one."""
        holes = {start, *self.board.neighbours[start]}
        for hole in self.landings(self.cells, start):
            for hurdle, behind in self.board.rays[hole]:
                holes.add(hurdle)
                if self.cells[hurdle] in PLAIN:
                    holes.update(behind if self.cells[start] == self.seat.king else behind[:1])
        return holes

    def all_moves(self, cells: str) -> list[Move]:
        """Every step and chain."""
        to_go = self.seat.to_go
        return [
            Move(start, end, cells[start], to_go[start] - to_go[end])
            for start in self.seat.pieces(cells)
            for end in self.ends(cells, start)
        ]

    def moves(self, cells: str) -> list[Move]:
        """The steps and chains that end where the piece is in nobody's way."""
        return [move for move in self.all_moves(cells) if move.end not in self.avoided[move.piece]]

    def gain(self, move: Move) -> int:
        """How much the move takes off the seat's distance."""
        return self.seat.cost(move.piece, move.start) - self.seat.cost(move.piece, move.end)

    def route(
        self, starts: Iterable[int], targets: Collection[int], avoiding: Collection[int] = ()
    ) -> Move | None:
        """The first move of the shortest way in which one piece, moving alone, reaches a target.

        Every such move leaves a shorter way, so asking again each turn cannot go in circles.
        """
        to_go = self.seat.to_go
        if not any(self.cells[hole] == EMPTY for hole in targets):
            return None
        seen = {start: {start, *avoiding} for start in starts}
        frontier = [(start, start, start) for start in seen]
        while frontier:
            reached = []
            for start, first, hole in frontier:
                cells = movement.exchanged(self.cells, start, hole)
                for end in sorted(self.ends(cells, hole), key=to_go.__getitem__):
                    if end not in seen[start]:
                        seen[start].add(end)
                        reached.append((start, end if hole == start else first, end))
            if arrivals := [way for way in reached if way[2] in targets]:
                start, first, _ = min(arrivals, key=lambda way: to_go[way[2]])
                return Move(start, first, self.cells[start], to_go[start] - to_go[first])
            frontier = reached
        return None


@cache
def _plain_hops(board: Board, seat: Seat) -> dict[int, list[tuple[int, int]]]:
    """For each hole, the hole hopped over and the landing of every hop that the rules allow."""
    return {
        hole: [(hurdle, behind[0]) for hurdle, behind in rays if behind[0] not in seat.no_landing]
        for hole, rays in board.rays.items()
    }
