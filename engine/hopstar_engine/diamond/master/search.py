"""Alpha-beta search between the seat at the root and its rivals, for any number of seats.

A score is the rivals' mean number of moves to finish less the root's, counted from the node, and
seen from the side to move. Among several rivals it is a Best-Reply Search that keeps the order of
play: in each round one rival may try to do harm, and the others play their own best move.
"""

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, single
from hopstar_engine.diamond.master.moving import exchange, list_moves, next_turn
from hopstar_engine.diamond.master.network import (
    estimate_after,
    estimate_all,
    make_move,
    refresh_sums,
)
from hopstar_engine.diamond.master.workspace import (
    ANY_RETREAT,
    MOVE,
    NO_MOVE,
    PLIES,
    PLY,
    TABLE_SIZE,
    Workspace,
)

INFINITY = 32_000
_LOWER, _UPPER, _DEPTH, _MOVE = range(4)

_REDUCTION_A_MOVE = 150
"""Depth that a move loses for each move's worth by which it trails the top priority."""
_REDUCTION_A_DOUBLING = 30
"""Depth that it loses each time its rank doubles."""
_FUTILITY_MARGIN = MOVE // 2
"""How much better than the network says a move may prove. Each ply of search adds half as much."""


@kernel
def begin(work: Workspace, root: int) -> None:
    """Get ready to search the position for the seat `root`."""
    work.root = root
    work.rivals = -1
    for seat in range(work.seats):
        work.rivals += work.distances[seat] > 0
    work.rival_weight = MOVE // max(work.rivals, 1)
    work.best = work.only = NO_MOVE
    work.nodes, work.retreat, work.futility = 0, ANY_RETREAT, _FUTILITY_MARGIN
    refresh_sums(work)


@kernel
def _lead(work: Workspace, seat: int) -> int:
    """How far a seat is ahead of the others, by `to_go`."""
    others = -work.to_go[seat]
    for other in range(work.seats):
        others += work.to_go[other]
    return int(others * single(work.rival_weight) - work.to_go[seat] * MOVE)


@kernel
def _move_cost(work: Workspace, turn: int) -> int:
    """What using up a move costs the side to move."""
    return MOVE if turn == work.root else work.rival_weight


@kernel
def _is_decided(work: Workspace, turn: int) -> bool:
    root = work.root
    return not work.distances[root] or (work.rivals > 0 and turn == root == next_turn(work, root))


@kernel
def _score_moves(work: Workspace, ply: int, turn: int, count: int, enough: int) -> int:
    """Set each move's value and priority, and return the index of the highest priority.

    A value counts the rivals as one side. A priority is what the mover itself gains, which
    differs among several rivals. It stops at the first move whose value is `enough`.
    """
    due, price = next_turn(work, turn), _move_cost(work, turn)
    is_one_of_many = turn != work.root and work.rivals > 1
    favourite = 0
    for index in range(count):
        estimate_after(work, ply, work.moves[ply, index], due)
        lead = _lead(work, work.root)
        value = (lead if turn == work.root else -lead) - price
        work.values[ply, index] = value
        work.priorities[ply, index] = _lead(work, turn) if is_one_of_many else value
        if value >= enough and not is_one_of_many:
            return index
        if work.priorities[ply, index] > work.priorities[ply, favourite]:
            favourite = index
    return favourite


@kernel
def pick_next(work: Workspace, ply: int, place: int, count: int, wanted: int) -> None:
    """Put the move `wanted` at `place`, or else the highest priority from there on."""
    moves, values, priorities = work.moves, work.values, work.priorities
    pick = place
    for index in range(place, count):
        if moves[ply, index] == wanted:
            pick = index
            break
        if priorities[ply, index] > priorities[ply, pick]:
            pick = index
    moves[ply, place], moves[ply, pick] = moves[ply, pick], moves[ply, place]
    values[ply, place], values[ply, pick] = values[ply, pick], values[ply, place]
    priorities[ply, place], priorities[ply, pick] = priorities[ply, pick], priorities[ply, place]


@kernel
def candidates(work: Workspace, ply: int, turn: int, depth: int) -> int:
    if not ply and work.only != NO_MOVE:
        work.moves[0, 0] = work.only
        return 1
    retreat = work.retreat if not ply else 1 if depth > 3 * PLY else 0
    return list_moves(work, ply, turn, retreat) or list_moves(work, ply, turn, ANY_RETREAT)


@kernel
def _store(work: Workspace, key: int, depth: int, move: int, lower: int, upper: int) -> None:
    slot = key % TABLE_SIZE
    work.table_keys[slot] = key
    work.table[slot, _LOWER], work.table[slot, _UPPER] = lower, upper
    work.table[slot, _DEPTH], work.table[slot, _MOVE] = depth, move


@kernel
def _probe(work: Workspace, key: int, depth: int, alpha: int, beta: int) -> int:
    """A score from the transposition table that causes a cutoff, or else `INFINITY`."""
    slot = key % TABLE_SIZE
    if work.table_keys[slot] == key and work.table[slot, _DEPTH] >= depth:
        lower, upper = work.table[slot, _LOWER], work.table[slot, _UPPER]
        if lower >= beta or lower == upper:
            return int(lower)
        if upper <= alpha:
            return int(upper)
    return INFINITY


@kernel
def _first_to_try(work: Workspace, ply: int, key: int) -> int:
    if not ply:
        return int(work.best)
    slot = key % TABLE_SIZE
    return int(work.table[slot, _MOVE]) if work.table_keys[slot] == key else NO_MOVE


@kernel
def _search_leaf(work: Workspace, ply: int, turn: int, count: int, beta: int, key: int) -> int:
    """The value of the best move by the network alone. The move becomes the ply's killer."""
    if not count:
        estimate_all(work, ply, turn)
        return _lead(work, work.root) * (1 if turn == work.root else -1)
    for index in range(count):
        if work.moves[ply, index] == work.killers[ply]:
            work.moves[ply, index] = work.moves[ply, 0]
            work.moves[ply, 0] = work.killers[ply]
            break
    favourite = _score_moves(work, ply, turn, count, beta)
    move, value = work.moves[ply, favourite], work.values[ply, favourite]
    work.killers[ply] = move
    if not ply:
        work.best = move
    _store(work, key, PLY, move, value, value if value < beta else INFINITY)
    return int(value)


@kernel
def _reduction(place: int, gap: int) -> int:
    if not place:
        return 0
    return gap * _REDUCTION_A_MOVE // MOVE + int(_REDUCTION_A_DOUBLING * np.log2(place + 1))


@kernel
def search(
    work: Workspace, ply: int, turn: int, depth: int, alpha: int, beta: int, free: bool
) -> int:
    """The score of the position. A rival that is not `free` plays only its top-priority move.

    At the root it keeps `best` up to date. Once `nodes` passes `node_limit` the score means
    nothing. It is one long function because Numba cannot compile mutual recursion.
    """
    key = work.key ^ work.salt ^ (2 * turn + free)
    known = _probe(work, key, depth, alpha, beta)
    if ply and known != INFINITY:
        return known
    work.nodes += 1
    count = candidates(work, ply, turn, depth)
    if depth <= PLY or ply == PLIES - 1 or not count:
        return _search_leaf(work, ply, turn, count, beta, key)

    top = work.priorities[ply, _score_moves(work, ply, turn, count, INFINITY)]
    best, best_move = -INFINITY, _first_to_try(work, ply, key)
    for place in range(count if free else 1):
        pick_next(work, ply, place, count, NO_MOVE if place else best_move)
        bar = max(alpha, best)
        move, value = work.moves[ply, place], work.values[ply, place]
        gap = top - work.priorities[ply, place]
        reach = depth - PLY - _reduction(place, gap)
        if reach <= 0:
            break
        if ply and place and value + work.futility + work.futility * reach // (2 * PLY) <= bar:
            continue
        make_move(work, ply, move)
        due = next_turn(work, turn)
        cost = _move_cost(work, turn) + (0 if ply else (key ^ work.key) % work.noise)
        is_free = turn == work.root or due == work.root or (free and not gap)
        ceiling = bar + 1 if place else beta
        while not _is_decided(work, due):
            low, high = bar + cost, ceiling + cost
            if (turn == work.root) == (due == work.root):
                value = search(work, ply + 1, due, reach, low, high, is_free) - cost
            else:
                value = -search(work, ply + 1, due, reach, -high, -low, is_free) - cost
            if value > bar and max(reach, PLY) < depth - PLY:
                reach = depth - PLY
            elif bar < value < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        exchange(work, move)
        if work.nodes > work.node_limit:
            return 0
        best = max(best, value)
        if value > bar:
            best_move = move
            if not ply:
                work.best = move
            if value >= beta:
                break
    if ply:
        lower, upper = best if best > alpha else -INFINITY, best if best < beta else INFINITY
        _store(work, key, depth, best_move, lower, upper)
    return best
