"""The parts of the comparison with other servers that need no peer installed."""

import json
import subprocess

import pytest

from bench.peers.servers import FOLDER
from bench.peers.sitting import medians, ratios

pytestmark = pytest.mark.slow


def test_one_slow_round_does_not_move_a_ratio():
    runs = {
        "ours": [{"moves/s": 60}, {"moves/s": 1}, {"moves/s": 70}],
        "theirs": [{"moves/s": 110}, {"moves/s": 120}, {"moves/s": 130}],
    }
    assert ratios(medians(runs), "theirs") == {"ours": {"moves/s": 0.5}}


def test_a_figure_of_zero_gives_no_ratio():
    figures = {"ours": {"KB": 3, "ms": 1}, "theirs": {"KB": 0, "ms": 4}}
    assert ratios(figures, "theirs") == {"ours": {"ms": 0.25}}


def test_the_peers_rules_accept_every_recorded_move_and_refuse_it_a_second_time():
    script = """
        const rules = require("./rules");
        const verdicts = require("./games.json").flatMap((game) => {
          const board = rules.start();
          return game.map((move, ply) => [0, 1].map(() => rules.play(board, ply % 2, move)));
        });
        console.log(JSON.stringify(verdicts));
    """
    printed = subprocess.check_output(["node", "--eval", script], cwd=FOLDER)
    assert json.loads(printed) == [[True, False]] * 800
