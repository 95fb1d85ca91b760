"""Self-play, recording how many moves each seat turned out to need."""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, layout
from hopstar_engine.diamond.master.moving import exchange, index_cells, list_moves, next_turn
from hopstar_engine.diamond.master.network import estimate_after
from hopstar_engine.diamond.master.search import INFINITY, begin, search
from hopstar_engine.diamond.master.workspace import (
    ANY_RETREAT,
    MOVE,
    NO_MOVE,
    PIECES,
    PLY,
    SEATS,
    SPAN,
    Workspace,
)

CAPACITY = 1 << 19
_ROUNDS = 90
_IDLE = 8
_TRIES = 6
_LONGEST = _ROUNDS * SEATS

_UNEVEN_GAMES = 0.15

REPLAY_BUFFER = layout(
    # A ring of samples, each a position as one seat sees it.
    rows=(np.uint16, (CAPACITY, 4 * PIECES)),
    sizes=(np.uint8, CAPACITY),
    heads=(np.uint8, CAPACITY),
    distances=(np.float32, CAPACITY),
    targets=(np.float32, CAPACITY),
    firsts=(np.int64, CAPACITY),
    groups=(np.uint8, CAPACITY),
    count=np.int64,
    # The game being played.
    start=(np.uint8, SPAN),
    finish=(np.uint8, SPAN),
    endings=np.float64,
    moves_back=np.int64,
    samples=(np.int64, (_LONGEST, SEATS)),
    expected=(np.float32, (_LONGEST, SEATS)),
    movers=(np.int64, _LONGEST),
    explored=(np.uint8, _LONGEST),
    trace=np.float64,
    exploring=np.float64,
)

ReplayBuffer = Annotated[Any, REPLAY_BUFFER]


@kernel
def seed(number: int) -> None:
    np.random.seed(number)


@kernel
def _add_sample(work: Workspace, replay: ReplayBuffer, viewer: int, turn: int) -> int:
    sample = replay.count % CAPACITY
    replay.count += 1
    size = 0
    for seat in range(work.seats):
        for slot in range(work.pieces):
            hole = work.holes[seat, slot]
            replay.rows[sample, size] = work.row_of[viewer, work.cells[hole], hole]
            size += 1
    replay.sizes[sample] = size
    replay.heads[sample] = viewer != turn
    replay.distances[sample] = work.distances[viewer]
    return int(sample)


@kernel
def _noisy_move(work: Workspace, turn: int, spread: float) -> int:
    """The best move for the mover's own race, once noise of this many moves is added."""
    best, pick = 1e9, NO_MOVE
    for index in range(list_moves(work, 0, turn, ANY_RETREAT)):
        move = work.moves[0, index]
        estimate_after(work, 0, move, next_turn(work, turn))
        score = work.to_go[turn] + spread * np.log(-np.log(np.random.random() + 1e-12) + 1e-12)
        if score < best:
            best, pick = score, move
    return pick


@kernel
def _set_start(work: Workspace, replay: ReplayBuffer) -> None:
    """Begin at the start or, for a share of games alone, some moves back from the finish."""
    is_ending = np.random.random() < replay.endings
    for hole in range(SPAN):
        work.cells[hole] = replay.finish[hole] if is_ending else replay.start[hole]
    index_cells(work)
    for _ in range(1 + np.random.randint(replay.moves_back) if is_ending else 0):
        count, pick, most = list_moves(work, 0, 0, ANY_RETREAT), NO_MOVE, -SPAN
        for _ in range(_TRIES):
            move = work.moves[0, np.random.randint(count)]
            lost = work.steps[0, move % SPAN] - work.steps[0, move // SPAN]
            if lost > most:
                pick, most = move, lost
        exchange(work, pick)


@kernel
def _set_targets(work: Workspace, replay: ReplayBuffer, length: int) -> None:
    trace = replay.trace ** (1 / work.seats)
    for seat in range(work.seats):
        later = replay.expected[length - 1, seat]
        for time in range(length - 1, -1, -1):
            expected = replay.expected[time, seat]
            # What followed an exploring move says nothing about good play.
            if not replay.explored[time]:
                expected += trace * (later - expected)
            later = expected + (replay.movers[time] == seat)
            if replay.samples[time, seat] >= 0:
                replay.targets[replay.samples[time, seat]] = later


@kernel
def _play_game(work: Workspace, replay: ReplayBuffer, depth: int) -> None:
    _set_start(work, replay)
    turn = np.random.randint(work.seats)
    # People play badly too, so now and then one seat does, and the others get far ahead.
    novice = np.random.randint(work.seats) if np.random.random() < _UNEVEN_GAMES else -1
    clumsiness = np.random.random()
    opening = np.random.randint(4 * work.seats)
    length, idle, lowest = 0, 0, INFINITY
    while work.distances[turn] and length < _ROUNDS * work.seats and idle < _IDLE * work.seats:
        work.salt = np.random.randint(1 << 62)
        begin(work, turn)
        score = search(work, 0, turn, depth * PLY, -INFINITY, INFINITY, True)
        move = work.best
        if move == NO_MOVE:
            break
        estimate_after(work, 0, move, next_turn(work, turn))
        if work.seats == 2 and work.rivals and work.to_go[turn]:
            surprise = score / MOVE + 1 - (work.to_go[1 - turn] - work.to_go[turn])
            work.to_go[turn] -= surprise / 2
            work.to_go[1 - turn] += surprise / 2
        first = replay.count
        for seat in range(work.seats):
            replay.expected[length, seat] = work.to_go[seat]
            is_playing = work.distances[seat] > 0
            replay.samples[length, seat] = (
                _add_sample(work, replay, seat, turn) if is_playing else -1
            )
        for sample in range(first, replay.count):
            replay.firsts[sample % CAPACITY] = first
            replay.groups[sample % CAPACITY] = replay.count - first
        if turn == novice and length < 30 * work.seats and np.random.random() < clumsiness:
            move = _noisy_move(work, turn, 0.6)
        elif length < opening or np.random.random() < replay.exploring:
            move = _noisy_move(work, turn, 0.3)
        replay.movers[length], replay.explored[length] = turn, move != work.best
        exchange(work, move)
        turn = next_turn(work, turn)
        length += 1
        left = 0
        for seat in range(work.seats):
            left += work.distances[seat]
        idle, lowest = 0 if left < lowest else idle + 1, min(left, lowest)
    if length:
        _set_targets(work, replay, length)


@kernel
def play(work: Workspace, replay: ReplayBuffer, depth: int, samples: int) -> None:
    """Play whole games from `replay.start` until they have given this many samples."""
    enough = replay.count + samples
    while replay.count < enough:
        _play_game(work, replay, depth)
