"""Fitting the network in a workspace to the samples of self-play, with Adam."""

from typing import Annotated, Any

import numpy as np

from bench.training.selfplay import CAPACITY, ReplayBuffer
from hopstar_engine.diamond.master.compiling import kernel, layout, single
from hopstar_engine.diamond.master.network import MOVES_PER_STEP, ONE, ZERO
from hopstar_engine.diamond.master.workspace import ROWS, SEATS, WIDTH, Workspace

BATCH = 256
_HEADS, _OFFSETS = ROWS, ROWS + 2
_HEAD_RATE = single(2)
_BETA_1, _BETA_2 = single(0.9), single(0.995)
_SHARED_ERROR_IGNORED = single(0.85)
_EPSILON = single(1e-6)

# The rows of the network come first in each table, then its two heads, then its offsets.
ADAM = layout(
    gradients=(np.float32, (ROWS + 3, WIDTH)),
    means=(np.float32, (ROWS + 3, WIDTH)),
    squares=(np.float32, (ROWS + 3, WIDTH)),
    scratch=(np.float32, WIDTH),
    activations=(np.float32, (SEATS, WIDTH)),
    errors=(np.float32, SEATS),
    used=(np.uint8, ROWS),
)

Adam = Annotated[Any, ADAM]


@kernel
def _forward(work: Workspace, replay: ReplayBuffer, adam: Adam, sample: int, member: int) -> float:
    """A sample's error. Its hidden layer is left in `activations[member]`."""
    activations, head = adam.activations, replay.heads[sample]
    for unit in range(WIDTH):
        activations[member, unit] = ZERO
    for index in range(replay.sizes[sample]):
        row = replay.rows[sample, index]
        for unit in range(WIDTH):
            activations[member, unit] += work.rows[row, unit]
    error = work.offsets[head] + MOVES_PER_STEP * replay.distances[sample] - replay.targets[sample]
    for unit in range(WIDTH):
        activations[member, unit] = activation = max(activations[member, unit], ZERO)
        error += activation * activation * work.heads[head, unit]
    return float(error)


@kernel
def _backward(
    work: Workspace, replay: ReplayBuffer, adam: Adam, sample: int, member: int, delta: float
) -> None:
    scratch, head = adam.scratch, replay.heads[sample]
    adam.gradients[_OFFSETS, head] += delta
    for unit in range(WIDTH):
        activation = adam.activations[member, unit]
        adam.gradients[_HEADS + head, unit] += delta * activation * activation
        scratch[unit] = delta * (activation + activation) * work.heads[head, unit]
    for index in range(replay.sizes[sample]):
        row = replay.rows[sample, index]
        adam.used[row] = True
        for unit in range(WIDTH):
            adam.gradients[row, unit] += scratch[unit]


@kernel
def _add_gradients(work: Workspace, replay: ReplayBuffer, adam: Adam, sample: int) -> int:
    """Add the Huber loss's gradients for each seat's sample of one position. Count the samples."""
    first, group = replay.firsts[sample], replay.groups[sample]
    common = ZERO
    for member in range(group):
        adam.errors[member] = _forward(work, replay, adam, (first + member) % CAPACITY, member)
        common += adam.errors[member] / single(group)
    for member in range(group):
        # An error that all seats share changes no choice of move, and is mostly noise.
        error = adam.errors[member] - (_SHARED_ERROR_IGNORED * common if group > 1 else ZERO)
        delta = min(max(error, -ONE), ONE)
        _backward(work, replay, adam, (first + member) % CAPACITY, member, delta)
    return int(group)


@kernel
def _adam_step(work: Workspace, adam: Adam, row: int) -> None:
    """Turn a row's gradients into the direction of its step, in `scratch`."""
    for unit in range(WIDTH):
        # Epsilon keeps the averages clear of subnormal numbers, which are slow.
        gradient = adam.gradients[row, unit] + _EPSILON * _EPSILON
        mean = gradient + _BETA_1 * (adam.means[row, unit] - gradient)
        square = gradient * gradient + _BETA_2 * (adam.squares[row, unit] - gradient * gradient)
        adam.gradients[row, unit], adam.means[row, unit], adam.squares[row, unit] = (
            ZERO,
            mean,
            square,
        )
        adam.scratch[unit] = mean / np.sqrt(square + _EPSILON)


@kernel
def fit(
    work: Workspace, replay: ReplayBuffer, adam: Adam, window: int, batches: int, rate: float
) -> None:
    """Learn from random samples among the latest `window`."""
    for _ in range(batches):
        learned = 0
        while learned < BATCH:
            sample = (replay.count - 1 - np.random.randint(min(replay.count, window))) % CAPACITY
            learned += _add_gradients(work, replay, adam, sample)
        for row in range(ROWS):
            if adam.used[row]:
                adam.used[row] = False
                _adam_step(work, adam, row)
                for unit in range(WIDTH):
                    work.rows[row, unit] -= rate * adam.scratch[unit]
        for head in range(2):
            _adam_step(work, adam, _HEADS + head)
            for unit in range(WIDTH):
                work.heads[head, unit] -= _HEAD_RATE * rate * adam.scratch[unit]
        _adam_step(work, adam, _OFFSETS)
        for head in range(2):
            work.offsets[head] -= _HEAD_RATE * rate * adam.scratch[head]
