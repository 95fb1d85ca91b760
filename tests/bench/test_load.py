"""Each scenario, at a size that shows only that it works."""

import json
import os
import time

import pytest
from typer.testing import CliRunner

from bench.load import games, usage
from bench.load.__main__ import app
from bench.load.driving import percentile_ms

pytestmark = pytest.mark.slow

BRIEF = "--seconds 0.05 --pace 0.02"


@pytest.mark.parametrize(
    ("command", "case", "figure"),
    [
        (f"rooms --size 4 {BRIEF}", "4 rooms, paced", "p99 ms"),
        ("long-game --rooms 2 --length 60", "moves 55 to 60", "watch on a new node, p50 ms"),
        (
            f"thinking --rooms 2 --cpu-games 2 --level easy {BRIEF}",
            "with 2 easy games",
            "p99 ms",
        ),
        (f"spread --rooms 2 {BRIEF}", "a node each, flat out", "moves/s"),
        (f"stores --rooms 2 {BRIEF}", "SQLite, paced", "p50 ms"),
        ("startup --starts 1", "SQLite", "ready, median ms"),
        ("crowd --spectators 5 --moves 3 --pace 0.01", "5 spectators", "last spectator, worst ms"),
        (
            f"heavy --imports 1 --moves 20 --connections 2 --level easy {BRIEF}",
            "1 imports of 20",
            "answered",
        ),
        ("class --pupils 2 --hints 1 --reviews 1 --level easy --pace 0.1", "reviews", "first ms"),
        ("churn --rooms 10", "10 rooms", "node MiB"),
    ],
)
def test_a_scenario_prints_its_figures_and_writes_them(tmp_path, command, case, figure):
    path = tmp_path / "figures.json"
    result = CliRunner().invoke(app, [*command.split(), "--json", path], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    written = json.loads(path.read_text(encoding="utf-8"))
    assert written["scenario"] == command.split()[0]
    assert written["figures"][case][figure] > 0
    assert figure.split()[0] in result.output


def test_an_unknown_level_is_refused_with_the_known_ones():
    result = CliRunner().invoke(app, ["thinking", "--level", "oracle"])
    assert result.exit_code == 2
    assert "easy" in result.output


def test_a_long_game_reaches_the_greatest_length_that_may_be_asked():
    assert len(games.long(1, games.LONGEST)) > games.LONGEST


def test_percentiles_go_by_nearest_rank():
    seconds = list(range(200, 0, -1))
    assert [percentile_ms(seconds, percent) for percent in (50, 99, 100)] == [1e5, 1.98e5, 2e5]


def test_cpu_time_from_proc_agrees_with_the_process_itself():
    assert usage.cpu_seconds(os.getpid()) == pytest.approx(time.process_time(), abs=0.1)
