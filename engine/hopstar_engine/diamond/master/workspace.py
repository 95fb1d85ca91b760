"""The one record that compiled code works on: the rules, the position, a network, scratch space.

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

# A seat's king is `2 * seat + 2` and its plain piece is one more, so odd means "can be hopped".
EMPTY = 0
WALL = 2 * SEATS + 2

PLANES = 6
"""A seat sees kings and plain pieces in three groups: its own, the next seat's, and the rest."""
ROWS = PLANES * SPAN
BLANK_ROW = NOWHERE
WIDTH = 128

MOVE = 240
"""The score of one move. It divides evenly by any number of rivals."""
PLY = 100
"""The depth of one ply, so that a search can be reduced by a fraction of a ply."""
TABLE_SIZE = 1 << 19
"""Entries in the transposition table."""

WORKSPACE = layout(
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
    rival_weight=np.int64,
    retreat=np.int64,
    only=np.int64,
    salt=np.int64,
    noise=np.int64,
    best=np.int64,
    nodes=np.int64,
    node_limit=np.int64,
    futility=np.int64,
    queue=(np.uint8, SPAN),
    to_go=(np.float32, SEATS),
    moves=(np.uint16, (PLIES, MOVES)),
    values=(np.int32, (PLIES, MOVES)),
    priorities=(np.int32, (PLIES, MOVES)),
    killers=(np.uint16, PLIES),
    table_keys=(np.int64, TABLE_SIZE),
    table=(np.int16, (TABLE_SIZE, 4)),
)

Workspace = Annotated[Any, WORKSPACE]
