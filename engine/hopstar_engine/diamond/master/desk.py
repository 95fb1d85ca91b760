"""The desk: one record that holds the rules as tables, the position, a network and scratch space.

Holes are numbered from 0 in reading order. A move is `start * SPAN + end`, and exchanges what the
two holes hold, which covers swaps as well.
"""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import layout

SPAN = 128
NOWHERE = SPAN - 1
"""The hole beyond every edge. It always holds `WALL`."""
SEATS = 6
PIECES = 15
PLIES = 64
MOVES = 1024
"""Room for one seat's moves. Hops keep a plain piece to at most 37 holes, so there are fewer."""
NO_MOVE = 0
ANY_RETREAT = 99

# A seat's king is `2 * seat + 2` and its plain piece is one more, so just hurdles are odd.
EMPTY = 0
WALL = 2 * SEATS + 2

PLANES = 6
"""A seat sees kings and plain pieces of three sorts: its own, the next seat's, and the rest."""
ROWS = PLANES * SPAN
BLANK_ROW = NOWHERE
WIDTH = 128

MOVE = 240
"""Scores count in these parts of a move, which any number of rivals can share evenly."""
PLY = 100
"""Depths count in these parts of a ply."""
MEMORY = 1 << 19

DESK = layout(
    # The network.
    rows=(np.float32, (ROWS, WIDTH)),
    heads=(np.float32, (2, WIDTH)),
    sums=(np.float32, (PLIES + 1, SEATS, WIDTH)),
    offsets=(np.float32, 2),
    # The rules.
    seats=np.int64,
    pieces=np.int64,
    swap=np.bool_,
    beside=(np.uint8, (SPAN, 8)),
    behind=(np.uint8, (SEATS, SPAN, 8)),
    may_land=(np.uint8, (SEATS, SPAN)),
    may_stop=(np.uint8, (SEATS, SPAN)),
    steps=(np.int8, (SEATS, SPAN)),
    goal=(np.uint8, (SEATS, PIECES)),
    costs=(np.int8, (WALL, SPAN)),
    packed=np.int64,
    row_of=(np.uint16, (SEATS, WALL, SPAN)),
    keys=(np.int64, (WALL, SPAN)),
    # The position.
    cells=(np.uint8, SPAN),
    holes=(np.uint8, (SEATS, PIECES)),
    slots=(np.uint8, SPAN),
    distances=(np.int64, SEATS),
    key=np.int64,
    # The search.
    root=np.int64,
    rivals=np.int64,
    regard=np.int64,
    retreat=np.int64,
    only=np.int64,
    salt=np.int64,
    whim=np.int64,
    best=np.int64,
    nodes=np.int64,
    node_limit=np.int64,
    hope=np.int64,
    queue=(np.uint8, SPAN),
    to_go=(np.float32, SEATS),
    moves=(np.uint16, (PLIES, MOVES)),
    values=(np.int32, (PLIES, MOVES)),
    likings=(np.int32, (PLIES, MOVES)),
    killers=(np.uint16, PLIES),
    memory_keys=(np.int64, MEMORY),
    memory=(np.int16, (MEMORY, 4)),
)

Desk = Annotated[Any, DESK]
