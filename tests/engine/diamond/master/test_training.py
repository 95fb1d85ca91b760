from bench.training import course
from bench.training.syllabus import COURSES
from hopstar_engine.diamond.master import network, weights
from hopstar_engine.diamond.master.study import STUDY
from hopstar_engine.diamond.state import DiamondState


def test_the_syllabus_makes_just_the_networks_that_are_shipped():
    assert set(COURSES) == {path.name for path in weights.FOLDER.iterdir()}


def test_a_newborn_network_learns_how_long_the_smallest_puzzle_is(tmp_path):
    _, games, stages = COURSES["small-tip-plain-alone.npz"]
    stage = stages[0]._replace(rounds=120, growing=30)
    course.train(course.newborn(), games, stage, 1, lambda: None).save(tmp_path / "trained.npz")
    start = DiamondState.begin(games[0].setup._asdict(), None)

    def moves_to_go(trained):
        desk = STUDY.set_up(start, trained)
        network.look(desk)
        network.estimate_all(desk, 0, 0)
        return desk["to_go"][0]

    shipped = moves_to_go(weights.for_racing(start.rules.setup))
    assert abs(moves_to_go(course.newborn()) - shipped) > 6
    assert abs(moves_to_go(weights.read(tmp_path / "trained.npz")) - shipped) < 5
