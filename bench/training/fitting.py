"""Fitting the network on a desk to the samples of self-play, with Adam."""

from typing import Annotated, Any

import numpy as np

from bench.training.selfplay import CAPACITY, Lessons
from hopstar_engine.diamond.master.compiling import kernel, layout, single
from hopstar_engine.diamond.master.desk import ROWS, SEATS, WIDTH, Desk
from hopstar_engine.diamond.master.network import ONE, PACE, ZERO

BATCH = 256
_HEADS, _OFFSETS = ROWS, ROWS + 2
_HEAD_RATE = single(2)
_MOMENTUM, _MEMORY = single(0.9), single(0.995)
_FORGIVEN = single(0.85)
_TINY = single(1e-6)

# The rows of the network come first in each table, then its two heads, then its offsets.
ADAM = layout(
    slopes=(np.float32, (ROWS + 3, WIDTH)),
    means=(np.float32, (ROWS + 3, WIDTH)),
    squares=(np.float32, (ROWS + 3, WIDTH)),
    lanes=(np.float32, WIDTH),
    levels=(np.float32, (SEATS, WIDTH)),
    errors=(np.float32, SEATS),
    used=(np.uint8, ROWS),
)

Adam = Annotated[Any, ADAM]


@kernel
def _forward(desk: Desk, lessons: Lessons, adam: Adam, sample: int, member: int) -> float:
    """A sample's error. Its levels are left in `levels[member]`."""
    levels, head = adam.levels, lessons.heads[sample]
    for lane in range(WIDTH):
        levels[member, lane] = ZERO
    for index in range(lessons.sizes[sample]):
        row = lessons.rows[sample, index]
        for lane in range(WIDTH):
            levels[member, lane] += desk.rows[row, lane]
    error = desk.offsets[head] + PACE * lessons.distances[sample] - lessons.targets[sample]
    for lane in range(WIDTH):
        levels[member, lane] = level = max(levels[member, lane], ZERO)
        error += level * level * desk.heads[head, lane]
    return float(error)


@kernel
def _backward(
    desk: Desk, lessons: Lessons, adam: Adam, sample: int, member: int, pull: float
) -> None:
    lanes, head = adam.lanes, lessons.heads[sample]
    adam.slopes[_OFFSETS, head] += pull
    for lane in range(WIDTH):
        level = adam.levels[member, lane]
        adam.slopes[_HEADS + head, lane] += pull * level * level
        lanes[lane] = pull * (level + level) * desk.heads[head, lane]
    for index in range(lessons.sizes[sample]):
        row = lessons.rows[sample, index]
        adam.used[row] = True
        for lane in range(WIDTH):
            adam.slopes[row, lane] += lanes[lane]


@kernel
def _learn(desk: Desk, lessons: Lessons, adam: Adam, sample: int) -> int:
    """Add the slopes of every seat's sample of one position, under the Huber loss. Count them."""
    first, group = lessons.firsts[sample], lessons.groups[sample]
    common = ZERO
    for member in range(group):
        adam.errors[member] = _forward(desk, lessons, adam, (first + member) % CAPACITY, member)
        common += adam.errors[member] / single(group)
    for member in range(group):
        # An error that all seats share changes no choice of move, and is mostly noise.
        error = adam.errors[member] - (_FORGIVEN * common if group > 1 else ZERO)
        pull = min(max(error, -ONE), ONE)
        _backward(desk, lessons, adam, (first + member) % CAPACITY, member, pull)
    return int(group)


@kernel
def _steer(desk: Desk, adam: Adam, row: int) -> None:
    """Turn a row's slopes into the direction of its step, in `lanes`."""
    for lane in range(WIDTH):
        # Tiny keeps the averages clear of subnormal numbers, which are slow.
        slope = adam.slopes[row, lane] + _TINY * _TINY
        mean = slope + _MOMENTUM * (adam.means[row, lane] - slope)
        square = slope * slope + _MEMORY * (adam.squares[row, lane] - slope * slope)
        adam.slopes[row, lane], adam.means[row, lane], adam.squares[row, lane] = ZERO, mean, square
        adam.lanes[lane] = mean / np.sqrt(square + _TINY)


@kernel
def fit(desk: Desk, lessons: Lessons, adam: Adam, window: int, batches: int, rate: float) -> None:
    """Learn from random samples among the latest `window`."""
    for _ in range(batches):
        learned = 0
        while learned < BATCH:
            sample = (lessons.count - 1 - np.random.randint(min(lessons.count, window))) % CAPACITY
            learned += _learn(desk, lessons, adam, sample)
        for row in range(ROWS):
            if adam.used[row]:
                adam.used[row] = False
                _steer(desk, adam, row)
                for lane in range(WIDTH):
                    desk.rows[row, lane] -= rate * adam.lanes[lane]
        for head in range(2):
            _steer(desk, adam, _HEADS + head)
            for lane in range(WIDTH):
                desk.heads[head, lane] -= _HEAD_RATE * rate * adam.lanes[lane]
        _steer(desk, adam, _OFFSETS)
        for head in range(2):
            desk.offsets[head] -= _HEAD_RATE * rate * adam.lanes[head]
