"""A search tree for a seat with several rivals, grown one position at a time.

Rivals who race each other too seldom play the reply that harms the root most. So a rival's turn is
worth the mean of its likely moves, and the root's turn the best of its own. A node is a move, and
its value is the root's lead in moves, counted from before that move.
"""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, layout, single
from hopstar_engine.diamond.master.moving import exchange, next_turn
from hopstar_engine.diamond.master.network import ONE, ZERO, estimate_after, make_move
from hopstar_engine.diamond.master.search import candidates, pick_next
from hopstar_engine.diamond.master.workspace import MOVE, NO_MOVE, PLIES, SEATS, Workspace

SIZE = 1 << 20
ROOT = 0

_OWN_MOVES = 12
_REPLIES = 6
_SPITE = single(0.3)
"""How much a rival is taken to care for delaying the others, where its own way counts 1."""
_SPREAD = single(0.2 * MOVE)
"""A reply that is this much worse for the rival is e times less likely."""
_DOUBT = single(0.7)
"""How many moves the value of a move that has not been searched may be out by."""

TREE = layout(
    # What one more move to go is worth to the root: -1 for its own, and a share for each rival.
    stakes=(np.float32, SEATS),
    size=np.int64,
    # The nodes. A node's children lie together, from `first` on.
    moves=(np.uint16, SIZE),
    values=(np.float32, SIZE),
    chances=(np.float32, SIZE),
    visits=(np.int32, SIZE),
    first=(np.int32, SIZE),
    children=(np.uint8, SIZE),
    # The line being followed: the node at each ply, and who is to move there.
    line=(np.int32, PLIES),
    turns=(np.int64, PLIES),
)

Tree = Annotated[Any, TREE]


@kernel
def plant(tree: Tree) -> None:
    tree.size = 1
    tree.visits[ROOT] = tree.children[ROOT] = 0


@kernel
def _score_moves(work: Workspace, tree: Tree, ply: int, turn: int, count: int) -> None:
    """Set each move's value to the root, and as its priority what the mover gains."""
    due, spite = next_turn(work, turn), _SPITE / single(work.rivals)
    for index in range(count):
        estimate_after(work, ply, work.moves[ply, index], due)
        value, others = tree.stakes[turn], -work.to_go[turn]
        for seat in range(work.seats):
            value += tree.stakes[seat] * work.to_go[seat]
            others += work.to_go[seat]
        gain = value if turn == work.root else spite * others - work.to_go[turn]
        work.values[ply, index], work.priorities[ply, index] = value * MOVE, gain * MOVE


@kernel
def _expand(work: Workspace, tree: Tree, node: int, ply: int, turn: int) -> None:
    """Give a leaf the mover's most promising moves as children."""
    count = candidates(work, ply, turn, 0)
    _score_moves(work, tree, ply, turn, count)
    first, kept = tree.size, min(count, _OWN_MOVES if turn == work.root else _REPLIES)
    total = ZERO
    for place in range(kept):
        pick_next(work, ply, place, count, NO_MOVE)
        child, gap = first + place, work.priorities[ply, 0] - work.priorities[ply, place]
        tree.moves[child] = work.moves[ply, place]
        tree.values[child] = work.values[ply, place] / MOVE
        tree.chances[child] = np.exp(-single(gap) / _SPREAD)
        tree.visits[child] = tree.children[child] = 0
        total += tree.chances[child]
    for child in range(first, first + kept):
        tree.chances[child] /= total
    tree.first[node], tree.children[node] = first, kept
    tree.size += kept


@kernel
def _next_to_visit(tree: Tree, node: int, is_own: bool) -> int:
    """The root's move that could prove best, or the reply visited least for its chance."""
    hope = _DOUBT * np.sqrt(np.log(single(tree.visits[node] + 1)))
    pick, most = ROOT, single(-1e9)
    for child in range(tree.first[node], tree.first[node] + tree.children[node]):
        visits = single(tree.visits[child])
        if is_own:
            urgency = tree.values[child] + hope / np.sqrt(visits + ONE)
        else:
            urgency = tree.chances[child] / (visits + visits + ONE)
        if urgency > most:
            pick, most = child, urgency
    return pick


@kernel
def _outcome(tree: Tree, node: int, is_own: bool) -> float:
    best, mean = tree.values[tree.first[node]], ZERO
    for child in range(tree.first[node], tree.first[node] + tree.children[node]):
        best = max(best, tree.values[child])
        mean += tree.chances[child] * tree.values[child]
    return float(best if is_own else mean)


@kernel
def grow(work: Workspace, tree: Tree) -> None:
    """Expand leaves until `nodes` passes `node_limit`, or the tree is full."""
    # A line that ends in the finish adds a visit and no node, so both are bounded.
    while work.nodes <= work.node_limit and max(tree.size + _OWN_MOVES, tree.visits[ROOT]) <= SIZE:
        work.nodes += 1
        node, ply, turn = ROOT, 0, work.root
        tree.visits[ROOT] += 1
        while tree.children[node]:
            tree.line[ply], tree.turns[ply] = node, turn
            node = _next_to_visit(tree, node, turn == work.root)
            tree.visits[node] += 1
            make_move(work, ply, tree.moves[node])
            ply, turn = ply + 1, next_turn(work, turn)
        if work.distances[work.root] and ply < PLIES - 1:
            _expand(work, tree, node, ply, turn)
        while ply:
            ply -= 1
            if tree.children[node]:
                outcome = _outcome(tree, node, turn == work.root)
                tree.values[node] = outcome + tree.stakes[tree.turns[ply]]
            exchange(work, tree.moves[node])
            node, turn = tree.line[ply], tree.turns[ply]


@kernel
def surest(work: Workspace, tree: Tree) -> int:
    """The root's best move, once each is marked down for the doubt that is left in it."""
    pick, most = NO_MOVE, -1e9
    for child in range(tree.first[ROOT], tree.first[ROOT] + tree.children[ROOT]):
        move = tree.moves[child]
        noise = work.salt // move % work.noise / MOVE
        value = tree.values[child] - _DOUBT / np.sqrt(tree.visits[child] + 1) - noise
        if value > most:
            pick, most = move, value
    return pick
