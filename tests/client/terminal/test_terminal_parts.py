import json
import string
import subprocess
import sys
from importlib.resources import files

import pytest
import typer
from typer.testing import CliRunner

from hopstar_client.terminal import commands
from hopstar_client.terminal.phrases import PHRASES
from hopstar_client.terminal.picker import Picker
from hopstar_client.terminal.star import Star
from hopstar_client.terminal.words import Words
from hopstar_engine import new_game
from hopstar_engine.bots import levels


@pytest.mark.parametrize("board", ["large", "small"])
@pytest.mark.parametrize("seat", range(6))
def test_any_seat_has_its_goal_at_the_top_of_the_same_star(board, seat):
    layout = new_game("diamond", {"preset": "chinese", "players": 6, "board": board}).layout()
    star = Star(layout, seat)
    assert star.rows[0] == [layout["seats"][seat]["apex"]]
    assert set(star.cells.values()) == set(Star(layout, 0).cells.values())


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("n1-j6", "n1-l6-j6"),
        ("Ｎ１　Ｊ６", "n1-l6-j6"),
        ("n1ーl4−j6", "n1-l4-j6"),
        ("i5 a1", "i5~a1"),
        ("i5〜b1", "i5~b1"),
        ("hello", "hello"),
    ],
)
def test_a_typed_move_is_read_as_it_was_meant(typed, move):
    picker = Picker(["n1-l6-j6", "i5~a1"])
    picker.type(typed)
    assert picker.move == move


def test_both_languages_fill_in_the_same_blanks():
    def blanks(phrase):
        return {name for _, name, _, _ in string.Formatter().parse(phrase) if name}

    assert [key for key, (en, ja) in PHRASES.items() if blanks(en) != blanks(ja)] == []


def test_the_levels_have_the_same_japanese_names_as_in_the_browser():
    strings = json.loads((files("hopstar_client") / "web/base/ja.json").read_text("utf-8"))
    for level in levels("diamond"):
        assert Words("ja")(f"level_{level}") == strings[f"level.{level}"]


def test_registering_the_commands_loads_no_screen_and_no_socket():
    program = "import sys, hopstar_client.terminal.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"textual", "websockets"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "missing", "line"),
    [
        ([], "textual", "pip install '.[terminal]'"),
        ([], "nothing", "needs a terminal"),
        (["--language", "ja"], "nothing", "端末"),
        (["K7MQ2XW9BD", "--seats", "me,me"], "nothing", "cannot go with a room"),
    ],
)
def test_play_says_in_one_line_why_it_cannot_start(monkeypatch, arguments, missing, line):
    monkeypatch.setitem(sys.modules, missing, None)
    app = typer.Typer()
    app.command()(commands.play)
    result = CliRunner().invoke(app, arguments, env={"LC_ALL": "C", "HOPSTAR_LANGUAGE": None})
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert line in result.stderr


def test_a_cpu_is_called_by_its_level_or_rank():
    levels = "easy", "10kyu", "1dan", "2dan", "newer"
    assert [Words("ja").cpu(level) for level in levels] == [
        f"CPU（{name}）" for name in ("やさしい", "10級", "初段", "二段", "newer")
    ]
    assert Words("en").cpu("2dan") == "CPU (2 dan)"
