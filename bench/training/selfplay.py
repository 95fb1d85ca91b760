"""Playing games on a desk, and noting how many moves each seat turned out to need."""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, layout
from hopstar_engine.diamond.master.desk import (
    ANY_RETREAT,
    MOVE,
    NO_MOVE,
    PIECES,
    PLY,
    SEATS,
    SPAN,
    Desk,
)
from hopstar_engine.diamond.master.moving import exchange, list_moves, next_turn, take_stock
from hopstar_engine.diamond.master.network import foresee
from hopstar_engine.diamond.master.search import BOUNDLESS, begin, search

CAPACITY = 1 << 19
_ROUNDS = 90
_IDLE = 8
_TRIES = 6
_LONGEST = _ROUNDS * SEATS

_UNEVEN_GAMES = 0.15

LESSONS = layout(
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
    strayed=(np.uint8, _LONGEST),
    trace=np.float64,
    exploring=np.float64,
)

Lessons = Annotated[Any, LESSONS]


@kernel
def seed(number: int) -> None:
    np.random.seed(number)


@kernel
def _note(desk: Desk, lessons: Lessons, viewer: int, turn: int) -> int:
    sample = lessons.count % CAPACITY
    lessons.count += 1
    size = 0
    for seat in range(desk.seats):
        for slot in range(desk.pieces):
            hole = desk.holes[seat, slot]
            lessons.rows[sample, size] = desk.row_of[viewer, desk.cells[hole], hole]
            size += 1
    lessons.sizes[sample] = size
    lessons.heads[sample] = viewer != turn
    lessons.distances[sample] = desk.distances[viewer]
    return int(sample)


@kernel
def _stray(desk: Desk, turn: int, spread: float) -> int:
    """The best move for the mover's own race, once noise of this many moves is added."""
    best, pick = 1e9, NO_MOVE
    for index in range(list_moves(desk, 0, turn, ANY_RETREAT)):
        move = desk.moves[0, index]
        foresee(desk, 0, move, next_turn(desk, turn))
        score = desk.to_go[turn] + spread * np.log(-np.log(np.random.random() + 1e-12) + 1e-12)
        if score < best:
            best, pick = score, move
    return pick


@kernel
def _set_out(desk: Desk, lessons: Lessons) -> None:
    """Begin at the start or, for a share of games alone, some moves back from the finish."""
    is_ending = np.random.random() < lessons.endings
    for hole in range(SPAN):
        desk.cells[hole] = lessons.finish[hole] if is_ending else lessons.start[hole]
    take_stock(desk)
    for _ in range(1 + np.random.randint(lessons.moves_back) if is_ending else 0):
        count, pick, most = list_moves(desk, 0, 0, ANY_RETREAT), NO_MOVE, -SPAN
        for _ in range(_TRIES):
            move = desk.moves[0, np.random.randint(count)]
            lost = desk.steps[0, move % SPAN] - desk.steps[0, move // SPAN]
            if lost > most:
                pick, most = move, lost
        exchange(desk, pick)


@kernel
def _set_targets(desk: Desk, lessons: Lessons, length: int) -> None:
    trace = lessons.trace ** (1 / desk.seats)
    for seat in range(desk.seats):
        later = lessons.expected[length - 1, seat]
        for time in range(length - 1, -1, -1):
            expected = lessons.expected[time, seat]
            # What followed a stray move says nothing about good play.
            if not lessons.strayed[time]:
                expected += trace * (later - expected)
            later = expected + (lessons.movers[time] == seat)
            if lessons.samples[time, seat] >= 0:
                lessons.targets[lessons.samples[time, seat]] = later


@kernel
def _play_game(desk: Desk, lessons: Lessons, depth: int) -> None:
    _set_out(desk, lessons)
    turn = np.random.randint(desk.seats)
    # People play badly too, so now and then one seat does, and the others get far ahead.
    novice = np.random.randint(desk.seats) if np.random.random() < _UNEVEN_GAMES else -1
    clumsiness = np.random.random()
    opening = np.random.randint(4 * desk.seats)
    length, idle, lowest = 0, 0, BOUNDLESS
    while desk.distances[turn] and length < _ROUNDS * desk.seats and idle < _IDLE * desk.seats:
        desk.salt = np.random.randint(1 << 62)
        begin(desk, turn)
        score = search(desk, 0, turn, depth * PLY, -BOUNDLESS, BOUNDLESS, True)
        move = desk.best
        if move == NO_MOVE:
            break
        foresee(desk, 0, move, next_turn(desk, turn))
        if desk.seats == 2 and desk.rivals and desk.to_go[turn]:
            surprise = score / MOVE + 1 - (desk.to_go[1 - turn] - desk.to_go[turn])
            desk.to_go[turn] -= surprise / 2
            desk.to_go[1 - turn] += surprise / 2
        first = lessons.count
        for seat in range(desk.seats):
            lessons.expected[length, seat] = desk.to_go[seat]
            is_playing = desk.distances[seat] > 0
            lessons.samples[length, seat] = _note(desk, lessons, seat, turn) if is_playing else -1
        for sample in range(first, lessons.count):
            lessons.firsts[sample % CAPACITY] = first
            lessons.groups[sample % CAPACITY] = lessons.count - first
        if turn == novice and length < 30 * desk.seats and np.random.random() < clumsiness:
            move = _stray(desk, turn, 0.6)
        elif length < opening or np.random.random() < lessons.exploring:
            move = _stray(desk, turn, 0.3)
        lessons.movers[length], lessons.strayed[length] = turn, move != desk.best
        exchange(desk, move)
        turn = next_turn(desk, turn)
        length += 1
        left = 0
        for seat in range(desk.seats):
            left += desk.distances[seat]
        idle, lowest = 0 if left < lowest else idle + 1, min(left, lowest)
    if length:
        _set_targets(desk, lessons, length)


@kernel
def play(desk: Desk, lessons: Lessons, depth: int, samples: int) -> None:
    """Play whole games from `lessons.start` until they have given this many samples."""
    enough = lessons.count + samples
    while lessons.count < enough:
        _play_game(desk, lessons, depth)
