"""Every network: which one it starts from, the games that it plays, and for how long."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bench.training.course import Stage
from hopstar_engine.diamond.master.weights import file_name
from hopstar_engine.diamond.options import read_options
from hopstar_engine.diamond.rules import Rules, rules_for
from hopstar_engine.state import Options


class Course(NamedTuple):
    parent: str | None
    games: list[Rules]
    stages: list[Stage]


def _rules(options: Options, **changes: str | int) -> Rules:
    return rules_for(*read_options({**options, **changes}))


def _courses() -> Iterator[tuple[str, Course]]:
    for board, camp, king in product(("large", "small"), ("wide", "tip"), (True, False)):
        army: Options = {"board": board, "camp": camp, "king": king}
        setup = _rules(army).setup
        alone = file_name(setup, "alone")
        yield (
            alone,
            Course(None, [_rules(army, players=1)], [Stage(250, 1, 0.004, 2, 8192, 0.3, 0.3, 60)]),
        )
        games = [_rules(army), _rules(army, seating="facing"), _rules(army, players=3)]
        yield (
            file_name(setup, "any"),
            Course(alone, games, [Stage(250, 1, 0.002, 2, 32768, 0.5, 0.15)]),
        )


COURSES = dict(_courses())
