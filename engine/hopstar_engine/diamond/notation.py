"""Moves and positions as text."""

import re
from collections.abc import Iterable
from operator import itemgetter

from hopstar_engine.diamond.board import EMPTY, Board
from hopstar_engine.diamond.rules import OWNER, PLAIN, Rules, Seat
from hopstar_engine.errors import IllegalMove, InvalidSetup
from hopstar_engine.quoting import quoted

CHAIN, SWAP = "-", "~"
ENDED = "-"

_HOLE_NAME = re.compile("[a-z][0-9]{1,3}")


def write_move(board: Board, holes: Iterable[int], joint: str = CHAIN) -> str:
    return joint.join([board.names[hole] for hole in holes])


def read_move(board: Board, move: str) -> tuple[tuple[int, ...], bool]:
    """The holes that a move names, and whether it is a swap."""
    if not isinstance(move, str):
        raise _malformed(move)
    is_swap = SWAP in move
    names = move.split(SWAP if is_swap else CHAIN)
    if len(names) < 2 or (is_swap and len(names) > 2):
        raise _malformed(move)
    try:
        return itemgetter(*names)(board.holes), is_swap
    except KeyError as missing:
        if not all(map(_HOLE_NAME.fullmatch, names)):
            raise _malformed(move) from None
        name = missing.args[0]
        hop = None if is_swap else names.index(name) or None
        raise IllegalMove(f"This board has no hole {name}.", "unknown_hole", hop) from None


def _malformed(move: object) -> IllegalMove:
    return IllegalMove(
        f"A move is written like m5-l5, n1-l6-j6 or i5~a1, not {quoted(move)}.", "malformed"
    )


def write_position(cells: str, turn: int | None) -> str:
    return f"{cells} {ENDED if turn is None else PLAIN[turn]}"


def read_position(rules: Rules, position: str) -> tuple[str, int | None]:
    """The cells and the seat to move, or `InvalidSetup`."""
    fields = position.split()
    if len(fields) != 2:
        raise InvalidSetup("A position is the rows joined by '/', a space, and the seat to move.")
    cells, mover = fields
    _check_rows(rules, cells)
    for seat in rules.seats:
        _check_pieces(rules, seat, cells)
    movers = [*(seat.plain for seat in rules.seats), ENDED]
    if mover not in movers:
        raise InvalidSetup(
            f"The position's seat to move must be one of {' '.join(movers)}, not {quoted(mover)}."
        )
    return cells, OWNER.get(mover)


def _check_rows(rules: Rules, cells: str) -> None:
    board, setup = rules.board, rules.setup
    rows = cells.split("/")
    if len(rows) != len(board.widths):
        raise InvalidSetup(
            f"A position on the {setup.board} board has {len(board.widths)} rows, not {len(rows)}."
        )
    for number, (row, width) in enumerate(zip(rows, board.widths, strict=True), 1):
        if len(row) != width:
            raise InvalidSetup(
                f"Row {number} of the position has {len(row)} holes, and should have {width}."
            )
    allowed = EMPTY + "".join(seat.plain + seat.king * setup.king for seat in rules.seats)
    for hole, name in board.names.items():
        if cells[hole] not in allowed:
            raise InvalidSetup(
                f"The position has {quoted(cells[hole])} on {name}, "
                f"but these options allow only {' '.join(allowed)}",
                reason="unknown_piece",
                at=[name],
            )


def _check_pieces(rules: Rules, seat: Seat, cells: str) -> None:
    names = rules.board.names
    # A piece in the wrong place comes first, as it can be pointed at while others are missing.
    if strays := [names[hole] for hole in seat.pieces(cells) if hole in seat.no_stopping]:
        raise InvalidSetup(
            f"The position has a piece of seat {seat.number} on {strays[0]}, in a foreign tip.",
            reason="in_foreign_tip",
            at=strays,
            seat=seat.number,
        )
    for piece, kind, reason in (
        (seat.king, "kings", "king_count"),
        (seat.plain, "plain pieces", "piece_count"),
    ):
        found, wanted = cells.count(piece), rules.start.count(piece)
        if found != wanted:
            raise InvalidSetup(
                f"The position gives seat {seat.number} {found} {kind} ({piece!r}), not {wanted}.",
                reason=reason,
                at=[name for hole, name in names.items() if cells[hole] == piece],
                seat=seat.number,
                wanted=wanted,
            )
