"""The tournaments' benchmark, at a size that shows only that it works."""

import json

import pytest
from typer.testing import CliRunner

from bench.tournament.__main__ import app
from bench.tournament.projecting import Move, boards_behind, shown


@pytest.mark.slow
def test_it_seats_two_rounds_and_sees_every_move_on_the_projector(tmp_path):
    path = tmp_path / "figures.json"
    flags = "--players 6 --rounds 2 --database sqlite --boards 2 --moves 3 --pace 0.05"
    result = CliRunner().invoke(app, [*flags.split(), "--json", path], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    figures = json.loads(path.read_text(encoding="utf-8"))["figures"]
    seats, wall = figures["embedded"], figures["projector"]
    assert 0 < seats["median round, first called, ms"] < seats["median round, last seated, ms"]
    assert wall["moves shown"] == wall["moves"] == 6


def test_a_move_counts_as_shown_only_if_its_position_was_drawn():
    drawn = [
        {"room": "ROOM", "pieces": None, "at": 1250},
        {"room": "ROOM", "pieces": {"b": "0"}, "at": 1500},
        {"room": "OTHER", "pieces": {"c": "0"}, "at": 2500},
    ]
    notes = {"first": {"ROOM": {"a": "0"}}, "drawn": drawn}
    moves = [Move(["a", "b"], 1), Move(["b", "c"], 2)]
    assert list(shown("ROOM", moves, notes)) == [(0.25, 0.5)]
    assert boards_behind({"ROOM": moves}, notes) == 1
    assert boards_behind({"ROOM": moves[:1]}, notes) == 0
