"""Checking one given move, hop by hop, and saying what is wrong with it."""

from collections.abc import Sequence

from hopstar_engine.diamond.board import EMPTY, Board
from hopstar_engine.diamond.movement import exchanged, put
from hopstar_engine.diamond.rules import KINGS, OWNER, PLAIN, Rules, Seat
from hopstar_engine.errors import IllegalMove

_KINGS = frozenset(KINGS)

_EXPLANATIONS = {
    "revisit": "a turn never lands twice on a hole, or back on its start",
    "occupied": "that hole is taken",
    "not_in_line": "the holes are not in a straight line",
    "step_in_chain": "a turn is one step or a chain of hops, never both",
    "nothing_to_hop": "there is no piece to hop over",
    "too_far": "a plain piece hops over just one piece, next to it, and lands right behind it",
    "broken_line": "the line that a king clears must have no gap",
    "hop_king": "nobody hops a king",
    "foreign_tip": "a piece may not land in a foreign tip",
    "foreign_stop": "a piece may pass through a foreign tip, but not stop there",
    "swap_off": "this game is played without the swap",
    "swap_goal_not_full": "every hole of your goal must be taken first",
    "swap_needs_own": "at least one piece in your goal must be yours",
    "swap_wrong_pieces": "name a piece of yours outside your goal, then another's piece in it",
    "swap_foreign": "the other piece would be put in a tip where it may not stand",
}


def after_path(board: Board, seat: Seat, cells: str, path: Sequence[int]) -> str:
    """The cells after a step or a chain, or `IllegalMove`."""
    start = path[0]
    piece = cells[start]
    if piece == EMPTY:
        raise IllegalMove(f"There is no piece on {board.names[start]}.", "no_piece")
    if OWNER[piece] != seat.number:
        raise IllegalMove(f"The piece on {board.names[start]} is not yours.", "not_your_piece")
    cells = put(cells, start, EMPTY)
    for hop in range(1, len(path)):
        if reason := _hop_fault(board, seat, cells, path, hop, piece == seat.king):
            leg = f"{board.names[path[hop - 1]]} to {board.names[path[hop]]}"
            where = f"Hop {hop}, from {leg}, fails" if len(path) > 2 else f"Cannot move from {leg}"
            raise IllegalMove(f"{where}: {_EXPLANATIONS[reason]}.", reason, hop)
    return put(cells, path[-1], piece)


def _hop_fault(
    board: Board, seat: Seat, cells: str, path: Sequence[int], hop: int, is_king: bool
) -> str | None:
    end = path[hop]
    if path.index(end) < hop:
        return "revisit"
    if cells[end] != EMPTY:
        return "occupied"
    between = board.between[path[hop - 1]].get(end)
    if between is None:
        return "not_in_line"
    if not between and len(path) > 2:
        return "step_in_chain"
    is_plain_hop = len(between) == 1 and cells[between[0]] in PLAIN
    if between and not is_plain_hop and (fault := _line_fault(cells, between, is_king)):
        return fault
    if end in seat.no_landing:
        return "foreign_tip"
    if end in seat.no_stopping and hop == len(path) - 1:
        return "foreign_stop"
    return None


def _line_fault(cells: str, between: Sequence[int], is_king: bool) -> str | None:
    line = [cells[hole] for hole in between]
    gaps = line.count(EMPTY)
    if gaps == len(line):
        return "nothing_to_hop"
    if len(line) > 1 and not is_king:
        return "too_far"
    if not _KINGS.isdisjoint(line):
        return "hop_king"
    return "broken_line" if gaps else None


def after_swap(rules: Rules, seat: Seat, cells: str, start: int, end: int) -> str:
    """The cells after a swap, or `IllegalMove`."""
    if reason := _swap_fault(rules, seat, cells, start, end):
        names = rules.board.names
        raise IllegalMove(
            f"Cannot swap {names[start]} with {names[end]}: {_EXPLANATIONS[reason]}.", reason
        )
    return exchanged(cells, start, end)


def _swap_fault(rules: Rules, seat: Seat, cells: str, start: int, end: int) -> str | None:
    if not rules.setup.swap:
        return "swap_off"
    owners = {hole: OWNER.get(cells[hole]) for hole in seat.goal}
    if None in owners.values():
        return "swap_goal_not_full"
    if seat.number not in owners.values():
        return "swap_needs_own"
    displaced = owners.get(end)
    if start in owners or OWNER.get(cells[start]) != seat.number:
        return "swap_wrong_pieces"
    if displaced is None or displaced == seat.number:
        return "swap_wrong_pieces"
    if start in rules.seats[displaced].no_stopping:
        return "swap_foreign"
    return None
