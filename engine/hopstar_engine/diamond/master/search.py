"""Alpha-beta search between the seat at the root and its rivals, for any number of seats.

A score is the rivals' mean number of moves to finish less the root's, counted from the node, and
seen from the side to move. Among several rivals it is a Best-Reply Search that keeps the order of
play: in each round one rival may try to do harm, and the others play the move that they like best.
"""

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel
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
TUNE = (150, 30, 120, 60, 0, 0, 0, 0, 0, 0, 0, 0)


@kernel
def begin(desk: Desk, root: int) -> None:
    """Get ready to search the position for the seat `root`."""
    desk.root = root
    desk.rivals = -1
    for seat in range(desk.seats):
        desk.rivals += desk.distances[seat] > 0
    desk.best = desk.only = NO_MOVE
    desk.nodes = 0
    look(desk)


@kernel
def _lead(desk: Desk, seat: int) -> int:
    """How far a seat is ahead of the others, by `to_go`."""
    others = -desk.to_go[seat]
    for other in range(desk.seats):
        others += desk.to_go[other]
    return int(
        others * np.float32(MOVE) / np.float32(max(desk.rivals, 1)) - desk.to_go[seat] * MOVE
    )


@kernel
def _price(desk: Desk, turn: int) -> int:
    """What using up a move costs the side to move."""
    return MOVE if turn == desk.root else MOVE // desk.rivals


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
    retreat = ANY_RETREAT if not ply else 1 if depth > 3 * PLY else 0
    return list_moves(desk, ply, turn, retreat) or list_moves(desk, ply, turn, ANY_RETREAT)


@kernel
def _remember(desk: Desk, key: int, depth: int, move: int, lower: int, upper: int) -> None:
    slot = key % MEMORY
    desk.memory_keys[slot] = key
    desk.memory[slot, _LOWER], desk.memory[slot, _UPPER] = lower, upper
    desk.memory[slot, _DEPTH], desk.memory[slot, _MOVE] = depth, move


@kernel
def _glance(desk: Desk, ply: int, turn: int, count: int, beta: int) -> int:
    """The value of the best move by the network alone. The move becomes the ply's killer."""
    for index in range(count):
        if desk.moves[ply, index] == desk.killers[ply]:
            desk.moves[ply, index] = desk.moves[ply, 0]
            desk.moves[ply, 0] = desk.killers[ply]
            break
    favourite = _weigh(desk, ply, turn, count, beta)
    desk.killers[ply] = desk.moves[ply, favourite]
    return int(desk.values[ply, favourite])


@kernel
def search(desk: Desk, ply: int, turn: int, depth: int, alpha: int, beta: int, free: bool) -> int:
    """The score of the position. A rival that is not `free` plays the move that it likes best.

    At the root it keeps `best` up to date. Once `nodes` passes `node_limit` the score means
    nothing, and nothing more is remembered.
    """
    key = desk.key ^ desk.salt ^ (2 * turn + free)
    slot, first = key % MEMORY, desk.best if not ply else NO_MOVE
    if ply and desk.memory_keys[slot] == key:
        first = desk.memory[slot, _MOVE]
        if desk.memory[slot, _DEPTH] >= depth:
            lower, upper = desk.memory[slot, _LOWER], desk.memory[slot, _UPPER]
            if lower >= beta or lower == upper:
                return int(lower)
            if upper <= alpha:
                return int(upper)
    desk.nodes += 1
    count = _candidates(desk, ply, turn, depth)
    if not count:
        estimate_all(desk, ply, turn)
        return _lead(desk, desk.root) * (1 if turn == desk.root else -1)
    if depth <= PLY or ply == PLIES - 1:
        value = _glance(desk, ply, turn, count, beta)
        _remember(desk, key, PLY, desk.killers[ply], value, value if value < beta else BOUNDLESS)
        if not ply:
            desk.best = desk.killers[0]
        return value

    top = desk.likings[ply, _weigh(desk, ply, turn, count, BOUNDLESS)]
    price, floor = _price(desk, turn), alpha
    best, best_move = -BOUNDLESS, first
    for place in range(count if free else 1):
        _bring_forward(desk, ply, place, count, NO_MOVE if place else first)
        move, guess = desk.moves[ply, place], desk.values[ply, place]
        reach = depth - PLY
        if place:
            gap = top - desk.likings[ply, place]
            reach -= gap * desk.tune[0] // MOVE + int(desk.tune[1] * np.log2(place + 1))
            if reach <= -desk.tune[4]:
                break
            if ply and guess + desk.tune[2] + desk.tune[3] * reach // PLY <= alpha:
                continue
        advance(desk, ply, move)
        due = next_turn(desk, turn)
        value = guess
        if not _is_decided(desk, due):
            cost = price + ((key ^ desk.key) % desk.whim if not ply else 0)
            is_free = (
                turn == desk.root or due == desk.root or (free and desk.likings[ply, place] == top)
            )
            ceiling = alpha + 1 if place else beta
            while True:
                if (turn == desk.root) == (due == desk.root):
                    value = search(desk, ply + 1, due, reach, alpha + cost, ceiling + cost, is_free)
                else:
                    low, high = -ceiling - cost, -alpha - cost
                    value = -search(desk, ply + 1, due, reach, low, high, is_free)
                value -= cost
                if value > alpha and max(reach, PLY) < depth - PLY:
                    reach = depth - PLY
                elif alpha < value < beta and ceiling < beta:
                    ceiling = beta
                else:
                    break
        exchange(desk, move)
        if desk.nodes > desk.node_limit:
            return 0
        best = max(best, value)
        if value > alpha:
            alpha, best_move = value, move
            if not ply:
                desk.best = move
            if value >= beta:
                break
    if ply:
        lower, upper = best if best > floor else -BOUNDLESS, best if best < beta else BOUNDLESS
        _remember(desk, key, depth, best_move, lower, upper)
    return best
