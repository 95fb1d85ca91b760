"""Finding the moves that a seat has. Checking one given move is `referee`'s job."""

from collections.abc import Iterator
from operator import itemgetter

from hopstar_engine.diamond.board import EMPTY, Board
from hopstar_engine.diamond.rules import KINGS, OWNER, PLAIN, Rules, Seat


def put(cells: str, hole: int, piece: str) -> str:
    return f"{cells[:hole]}{piece}{cells[hole + 1 :]}"


def exchanged(cells: str, start: int, end: int) -> str:
    """The cells after any move, for a step or a chain is an exchange with an empty hole."""
    return put(put(cells, start, cells[end]), end, cells[start])


def hops(board: Board, seat: Seat, cells: str, hole: int, is_king: bool) -> list[int]:
    """The landings one hop from `hole`. The moving piece must already be off `cells`."""
    landings = []
    for hurdle, behind in board.rays[hole]:
        if cells[hurdle] in PLAIN:
            for landing in behind:
                found = cells[landing]
                if found == EMPTY and landing not in seat.no_landing:
                    landings.append(landing)
                if not is_king or found not in PLAIN:
                    break
    return landings


def hop_graph(board: Board, seat: Seat, cells: str, start: int) -> dict[int, list[int]]:
    """Each hole that the piece can hop to, nearest first, with the landings one hop on."""
    is_king = cells[start] in KINGS
    cells = put(cells, start, EMPTY)
    graph: dict[int, list[int]] = {}
    queue = [start]
    for hole in queue:
        if hole not in graph:
            landings = graph[hole] = hops(board, seat, cells, hole, is_king)
            if start in landings:
                landings.remove(start)
            queue += landings
    return graph


def steps(board: Board, seat: Seat, cells: str, start: int) -> list[int]:
    return [
        end
        for end in board.neighbours[start]
        if cells[end] == EMPTY and end not in seat.no_stopping
    ]


def paths(board: Board, seat: Seat, cells: str, start: int) -> dict[int, tuple[int, ...]]:
    """A shortest path to each hole where the piece on `start` may end its turn."""
    chains: dict[int, tuple[int, ...]] = {start: (start,)}
    for hole, landings in hop_graph(board, seat, cells, start).items():
        for end in landings:
            if end not in chains:
                chains[end] = (*chains[hole], end)
    del chains[start]
    found = {end: chain for end, chain in chains.items() if end not in seat.no_stopping}
    return found | {end: (start, end) for end in steps(board, seat, cells, start)}


def swaps(rules: Rules, seat: Seat, cells: str) -> Iterator[tuple[int, int]]:
    """Each swap, as the seat's own hole and the hole in its goal."""
    if not rules.setup.swap or EMPTY in itemgetter(*seat.goal)(cells):
        return
    intruders = [hole for hole in seat.goal if OWNER[cells[hole]] != seat.number]
    if len(intruders) == len(seat.goal):
        return
    for start in seat.pieces(cells):
        if start not in seat.goal:
            for end in intruders:
                if start not in rules.seats[OWNER[cells[end]]].no_stopping:
                    yield start, end


def can_move(rules: Rules, seat: Seat, cells: str) -> bool:
    board = rules.board
    # This runs after every move, and nearly always an outermost piece has a step.
    for start in (cells.find(seat.plain), cells.rfind(seat.plain)):
        for end in board.neighbours[start]:
            if cells[end] == EMPTY and end not in seat.no_stopping:
                return True
    return any(paths(board, seat, cells, start) for start in seat.pieces(cells)) or any(
        swaps(rules, seat, cells)
    )
