"""Fitting the network on a desk to the samples of self-play, with Adam."""

from typing import Annotated, Any

import numpy as np

from bench.training.selfplay import CAPACITY, Lessons
from hopstar_engine.diamond.master.compiling import kernel, layout
from hopstar_engine.diamond.master.desk import ROWS, WIDTH, Desk
from hopstar_engine.diamond.master.network import ONE, PACE, ZERO

BATCH = 256
_HEADS, _OFFSETS = ROWS, ROWS + 2
_HEAD_RATE = np.float32(2)
_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.995)
_TINY = np.float32(1e-6)

# The rows of the network come first in each table, then its two heads, then its offsets.
ADAM = layout(
    slopes=(np.float32, (ROWS + 3, WIDTH)),
    means=(np.float32, (ROWS + 3, WIDTH)),
    squares=(np.float32, (ROWS + 3, WIDTH)),
    lanes=(np.float32, WIDTH),
    used=(np.uint8, ROWS),
)

Adam = Annotated[Any, ADAM]


@kernel
def _learn(desk: Desk, lessons: Lessons, adam: Adam, sample: int) -> float:
    """Add one sample's slopes under the Huber loss, and return its error."""
    lanes, head = adam.lanes, lessons.heads[sample]
    for lane in range(WIDTH):
        lanes[lane] = ZERO
    for index in range(lessons.sizes[sample]):
        row = lessons.rows[sample, index]
        for lane in range(WIDTH):
            lanes[lane] += desk.rows[row, lane]
    error = desk.offsets[head] + PACE * lessons.distances[sample] - lessons.targets[sample]
    for lane in range(WIDTH):
        lanes[lane] = level = max(lanes[lane], ZERO)
        error += level * level * desk.heads[head, lane]
    pull = min(max(error, -ONE), ONE)
    adam.slopes[_OFFSETS, head] += pull
    for lane in range(WIDTH):
        level = lanes[lane]
        adam.slopes[_HEADS + head, lane] += pull * level * level
        lanes[lane] = pull * (level + level) * desk.heads[head, lane]
    for index in range(lessons.sizes[sample]):
        row = lessons.rows[sample, index]
        adam.used[row] = True
        for lane in range(WIDTH):
            adam.slopes[row, lane] += lanes[lane]
    return float(error)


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
def fit(desk: Desk, lessons: Lessons, adam: Adam, window: int, batches: int, rate: float) -> float:
    """Learn from random samples among the latest `window`, and return their mean error."""
    errors = 0.0
    for _ in range(batches):
        for _ in range(BATCH):
            sample = (lessons.count - 1 - np.random.randint(min(lessons.count, window))) % CAPACITY
            errors += abs(_learn(desk, lessons, adam, sample))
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
    return errors / (batches * BATCH)
