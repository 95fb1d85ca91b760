import pytest

from bench.training import trainer
from bench.training.recipes import RECIPES
from hopstar_engine.diamond.master import network, weights
from hopstar_engine.diamond.master.buffers import BUFFERS
from hopstar_engine.diamond.state import DiamondState

pytestmark = pytest.mark.slow


def test_the_recipes_make_just_the_networks_that_are_shipped():
    assert set(RECIPES) == {path.name for path in weights.FOLDER.iterdir()}


def test_a_new_network_learns_how_long_the_smallest_puzzle_is(tmp_path):
    _, games, stages = RECIPES["small-tip-plain-alone.npz"]
    stage = stages[0]._replace(rounds=120, growing=30)
    trainer.train(trainer.initial_network(), games, stage, 1, lambda: None).save(
        tmp_path / "trained.npz"
    )
    start = DiamondState.begin(games[0].setup._asdict(), None)

    def moves_to_go(trained):
        work = BUFFERS.set_up(start, trained)
        network.refresh_sums(work)
        network.estimate_all(work, 0, 0)
        return work["to_go"][0]

    shipped = moves_to_go(weights.for_racing(start.rules.setup))
    assert abs(moves_to_go(trainer.initial_network()) - shipped) > 6
    assert abs(moves_to_go(weights.read(tmp_path / "trained.npz")) - shipped) < 5
