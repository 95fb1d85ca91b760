"""One network's course: rounds of self-play, each followed by fitting."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bench.training import fitting, selfplay
from hopstar_engine.diamond.master import tables
from hopstar_engine.diamond.master.compiling import allocate
from hopstar_engine.diamond.master.desk import DESK, ROWS, SPAN, WIDTH
from hopstar_engine.diamond.master.study import NO_LIMIT
from hopstar_engine.diamond.master.weights import Network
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


def newborn() -> Network:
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
    desk, lessons, adam = allocate(DESK), allocate(selfplay.LESSONS), allocate(fitting.ADAM)
    selfplay.seed(seed)
    network.put_on(desk)
    desk["node_limit"], desk["whim"] = NO_LIMIT, 1
    lessons["trace"], lessons["exploring"] = stage.trace, stage.exploring
    # As if the slopes had been steep so far, which makes the first steps gentle.
    adam["squares"] = 10
    for count in range(stage.rounds):
        lap, index = divmod(count, len(games))
        rules = games[index]
        tables.lay_out(desk, rules, mirrored=len(rules.seats) < 3 and lap % 2 == 1)
        lessons["start"] = tables.encode(rules.start)
        if len(rules.seats) == 1:
            grown = count / stage.growing if stage.growing else 2
            lessons["finish"] = tables.encode(_finish(rules))
            lessons["moves_back"] = 2 + int(min(grown, 1) * _FURTHEST_BACK)
            lessons["endings"] = max(2 - grown, _ENDINGS)
        selfplay.play(desk, lessons, stage.depth, SAMPLES_A_ROUND)
        rate = stage.rate * min(1, 1.5 * (1 - count / stage.rounds) + 0.02)
        batches = stage.reuse * SAMPLES_A_ROUND // fitting.BATCH
        fitting.fit(desk, lessons, adam, stage.window, batches, rate)
        tick()
    heads, offsets = desk["heads"].copy(), desk["offsets"].copy()
    if len(games[0].seats) == 1:
        # Alone, it is always one's move. The other head starts from there in company.
        heads[1], offsets[1] = heads[0], offsets[0]
    return Network(desk["rows"].copy(), heads, offsets)


def _finish(rules: Rules) -> str:
    seat, cells = rules.seats[0], rules.board.blank
    for hole in seat.goal:
        cells = put(
            cells, hole, seat.king if rules.setup.king and hole == seat.apex else seat.plain
        )
    return cells
