"""Alpha-beta search between the seat at the root and its rivals, for any number of seats.

A score is the rivals' mean number of moves to finish less the root's, counted from the node, and
seen from the side to move. Among several rivals it is a Best-Reply Search that keeps the order of
play: in each round one rival may try to do harm, and the others play the move that they like best.
"""

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, single
from hopstar_engine.diamond.master.desk import (
    ANY_RETREAT,
    MEMORY,
    MOVE,
    NO_MOVE,
    PLIES,
    PLY,
    Desk,
)
from hopstar_engine.diamond.master.moving import exchange, list_moves, next_turn
from hopstar_engine.diamond.master.network import advance, estimate_all, foresee, look

BOUNDLESS = 32_000
_LOWER, _UPPER, _DEPTH, _MOVE = range(4)

_REDUCTION_A_MOVE = 150
"""Depth that a move loses for each move's worth by which it trails the best liked."""
_REDUCTION_A_DOUBLING = 30
"""Depth that it loses each time its rank doubles."""
_HOPE = MOVE // 2
"""How much better than the network says a move may prove. Each ply of search adds half as much."""


@kernel
def begin(desk: Desk, root: int) -> None:
    """Get ready to search the position for the seat `root`."""
    desk.root = root
    desk.rivals = -1
    for seat in range(desk.seats):
        desk.rivals += desk.distances[seat] > 0
    desk.regard = MOVE // max(desk.rivals, 1)
    desk.best = desk.only = NO_MOVE
    desk.nodes, desk.retreat, desk.hope = 0, ANY_RETREAT, _HOPE
    look(desk)


@kernel
def _lead(desk: Desk, seat: int) -> int:
    """How far a seat is ahead of the others, by `to_go`."""
    others = -desk.to_go[seat]
    for other in range(desk.seats):
        others += desk.to_go[other]
    return int(others * single(desk.regard) - desk.to_go[seat] * MOVE)


@kernel
def _price(desk: Desk, turn: int) -> int:
    """What using up a move costs the side to move."""
    return MOVE if turn == desk.root else desk.regard


@kernel
def _is_decided(desk: Desk, turn: int) -> bool:
    root = desk.root
    return not desk.distances[root] or (desk.rivals > 0 and turn == root == next_turn(desk, root))


@kernel
def _weigh(desk: Desk, ply: int, turn: int, count: int, enough: int) -> int:
    """Give the moves their values and likings, and return the index of the best liked.

    It stops at the first move whose value is `enough`.
    """
    due, price = next_turn(desk, turn), _price(desk, turn)
    is_one_of_many = turn != desk.root and desk.rivals > 1
    favourite = 0
    for index in range(count):
        foresee(desk, ply, desk.moves[ply, index], due)
        lead = _lead(desk, desk.root)
        value = (lead if turn == desk.root else -lead) - price
        desk.values[ply, index] = value
        desk.likings[ply, index] = _lead(desk, turn) if is_one_of_many else value
        if value >= enough and not is_one_of_many:
            return index
        if desk.likings[ply, index] > desk.likings[ply, favourite]:
            favourite = index
    return favourite


@kernel
def _bring_forward(desk: Desk, ply: int, place: int, count: int, wanted: int) -> None:
    """Put the move `wanted` at `place`, or failing that the best liked from there on."""
    moves, values, likings = desk.moves, desk.values, desk.likings
    pick = place
    for index in range(place, count):
        if moves[ply, index] == wanted:
            pick = index
            break
        if likings[ply, index] > likings[ply, pick]:
            pick = index
    moves[ply, place], moves[ply, pick] = moves[ply, pick], moves[ply, place]
    values[ply, place], values[ply, pick] = values[ply, pick], values[ply, place]
    likings[ply, place], likings[ply, pick] = likings[ply, pick], likings[ply, place]


@kernel
def _candidates(desk: Desk, ply: int, turn: int, depth: int) -> int:
    if not ply and desk.only != NO_MOVE:
        desk.moves[0, 0] = desk.only
        return 1
    retreat = desk.retreat if not ply else 1 if depth > 3 * PLY else 0
    return list_moves(desk, ply, turn, retreat) or list_moves(desk, ply, turn, ANY_RETREAT)


@kernel
def _remember(desk: Desk, key: int, depth: int, move: int, lower: int, upper: int) -> None:
    slot = key % MEMORY
    desk.memory_keys[slot] = key
    desk.memory[slot, _LOWER], desk.memory[slot, _UPPER] = lower, upper
    desk.memory[slot, _DEPTH], desk.memory[slot, _MOVE] = depth, move


@kernel
def _recall(desk: Desk, key: int, depth: int, alpha: int, beta: int) -> int:
    """A remembered score that settles the search, or else `BOUNDLESS`."""
    slot = key % MEMORY
    if desk.memory_keys[slot] == key and desk.memory[slot, _DEPTH] >= depth:
        lower, upper = desk.memory[slot, _LOWER], desk.memory[slot, _UPPER]
        if lower >= beta or lower == upper:
            return int(lower)
        if upper <= alpha:
            return int(upper)
    return BOUNDLESS


@kernel
def _first_to_try(desk: Desk, ply: int, key: int) -> int:
    if not ply:
        return int(desk.best)
    slot = key % MEMORY
    return int(desk.memory[slot, _MOVE]) if desk.memory_keys[slot] == key else NO_MOVE


@kernel
def _glance(desk: Desk, ply: int, turn: int, count: int, beta: int, key: int) -> int:
    """The value of the best move by the network alone. The move becomes the ply's killer."""
    if not count:
        estimate_all(desk, ply, turn)
        return _lead(desk, desk.root) * (1 if turn == desk.root else -1)
    for index in range(count):
        if desk.moves[ply, index] == desk.killers[ply]:
            desk.moves[ply, index] = desk.moves[ply, 0]
            desk.moves[ply, 0] = desk.killers[ply]
            break
    favourite = _weigh(desk, ply, turn, count, beta)
    move, value = desk.moves[ply, favourite], desk.values[ply, favourite]
    desk.killers[ply] = move
    if not ply:
        desk.best = move
    _remember(desk, key, PLY, move, value, value if value < beta else BOUNDLESS)
    return int(value)


@kernel
def _reduction(place: int, gap: int) -> int:
    if not place:
        return 0
    return gap * _REDUCTION_A_MOVE // MOVE + int(_REDUCTION_A_DOUBLING * np.log2(place + 1))


@kernel
def search(desk: Desk, ply: int, turn: int, depth: int, alpha: int, beta: int, free: bool) -> int:
    """The score of the position. A rival that is not `free` plays the move that it likes best.

    At the root it keeps `best` up to date. Once `nodes` passes `node_limit` the score means
    nothing. It is one long function because Numba cannot compile mutual recursion.
    """
    key = desk.key ^ desk.salt ^ (2 * turn + free)
    known = _recall(desk, key, depth, alpha, beta)
    if ply and known != BOUNDLESS:
        return known
    desk.nodes += 1
    count = _candidates(desk, ply, turn, depth)
    if depth <= PLY or ply == PLIES - 1 or not count:
        return _glance(desk, ply, turn, count, beta, key)

    top = desk.likings[ply, _weigh(desk, ply, turn, count, BOUNDLESS)]
    best, best_move = -BOUNDLESS, _first_to_try(desk, ply, key)
    for place in range(count if free else 1):
        _bring_forward(desk, ply, place, count, NO_MOVE if place else best_move)
        bar = max(alpha, best)
        move, value = desk.moves[ply, place], desk.values[ply, place]
        gap = top - desk.likings[ply, place]
        reach = depth - PLY - _reduction(place, gap)
        if reach <= 0:
            break
        if ply and place and value + desk.hope + desk.hope * reach // (2 * PLY) <= bar:
            continue
        advance(desk, ply, move)
        due = next_turn(desk, turn)
        cost = _price(desk, turn) + (0 if ply else (key ^ desk.key) % desk.whim)
        is_free = turn == desk.root or due == desk.root or (free and not gap)
        ceiling = bar + 1 if place else beta
        while not _is_decided(desk, due):
            low, high = bar + cost, ceiling + cost
            if (turn == desk.root) == (due == desk.root):
                value = search(desk, ply + 1, due, reach, low, high, is_free) - cost
            else:
                value = -search(desk, ply + 1, due, reach, -high, -low, is_free) - cost
            if value > bar and max(reach, PLY) < depth - PLY:
                reach = depth - PLY
            elif bar < value < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        exchange(desk, move)
        if desk.nodes > desk.node_limit:
            return 0
        best = max(best, value)
        if value > bar:
            best_move = move
            if not ply:
                desk.best = move
            if value >= beta:
                break
    if ply:
        lower, upper = best if best > alpha else -BOUNDLESS, best if best < beta else BOUNDLESS
        _remember(desk, key, depth, best_move, lower, upper)
    return best
