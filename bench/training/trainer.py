"""Training one network: rounds of self-play, each followed by fitting."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bench.training import fitting, selfplay
from hopstar_engine.diamond.master import tables
from hopstar_engine.diamond.master.buffers import NO_LIMIT
from hopstar_engine.diamond.master.compiling import allocate
from hopstar_engine.diamond.master.weights import Network
from hopstar_engine.diamond.master.workspace import ROWS, SPAN, WIDTH, WORKSPACE
from hopstar_engine.diamond.movement import put
from hopstar_engine.diamond.rules import Rules

SAMPLES_A_ROUND = 2048
_FURTHEST_BACK = 40
_ENDINGS = 0.1


class Stage(NamedTuple):
    rounds: int
    depth: int
    """How many plies each move is searched."""
    rate: float
    """The learning rate, which falls to nearly nothing over the last two thirds."""
    reuse: int
    """How often a sample is learned from, on average."""
    window: int
    """How many of the latest samples are learned from."""
    trace: float
    """The lambda of TD(lambda), for each round of moves."""
    exploring: float
    """The share of moves that are chosen with noise."""
    growing: int = 0
    """For so many rounds, games begin ever further back from the finish."""


def initial_network() -> Network:
    chance = np.random.default_rng(0)
    rows = np.zeros((ROWS, WIDTH), np.float32)
    for plane in range(2):
        rows[plane * SPAN : (plane + 1) * SPAN - 1] = chance.normal(0, 0.06, (SPAN - 1, WIDTH))
    heads = chance.normal(0, 0.1, (1, WIDTH)).repeat(2, axis=0).astype(np.float32)
    return Network(rows, heads, np.full(2, 2, np.float32))


def train(
    network: Network, games: Sequence[Rules], stage: Stage, seed: int, tick: Callable[[], None]
) -> Network:
    """The network after a stage in which the rounds take these games in turn."""
    work, replay, adam = (
        allocate(WORKSPACE),
        allocate(selfplay.REPLAY_BUFFER),
        allocate(fitting.ADAM),
    )
    selfplay.seed(seed)
    network.load_into(work)
    work["node_limit"], work["noise"] = NO_LIMIT, 1
    replay["trace"], replay["exploring"] = stage.trace, stage.exploring
    # As if the gradients had been large so far, which makes the first steps gentle.
    adam["squares"] = 10
    for count in range(stage.rounds):
        lap, index = divmod(count, len(games))
        rules = games[index]
        tables.load_rules(work, rules, mirrored=len(rules.seats) < 3 and lap % 2 == 1)
        replay["start"] = tables.encode(rules.start)
        if len(rules.seats) == 1:
            grown = count / stage.growing if stage.growing else 2
            replay["finish"] = tables.encode(_finish(rules))
            replay["moves_back"] = 2 + int(min(grown, 1) * _FURTHEST_BACK)
            replay["endings"] = max(2 - grown, _ENDINGS)
        selfplay.play(work, replay, stage.depth, SAMPLES_A_ROUND)
        rate = stage.rate * min(1, 1.5 * (1 - count / stage.rounds) + 0.02)
        batches = stage.reuse * SAMPLES_A_ROUND // fitting.BATCH
        fitting.fit(work, replay, adam, stage.window, batches, rate)
        tick()
    heads, offsets = work["heads"].copy(), work["offsets"].copy()
    if len(games[0].seats) == 1:
        # A lone seat is always to move, so only head 0 was trained. Head 1 starts as its copy.
        heads[1], offsets[1] = heads[0], offsets[0]
    return Network(work["rows"].copy(), heads, offsets)


def _finish(rules: Rules) -> str:
    seat, cells = rules.seats[0], rules.board.blank
    for hole in seat.goal:
        cells = put(
            cells, hole, seat.king if rules.setup.king and hole == seat.apex else seat.plain
        )
    return cells
