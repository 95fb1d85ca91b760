import doctest
import re

import pytest

from hopstar_engine import new_game
from hopstar_engine.record import read_record, write_record
from tests.support.paths import DOCS


def listings(page):
    return re.findall(r"^```\n(.*?)^```$", (DOCS / page).read_text("utf-8"), re.DOTALL | re.M)


@pytest.mark.parametrize("page", ["clients/engine.md", "players/records.md"])
def test_the_examples_run_as_shown(page):
    results = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_sample_record_is_what_would_be_written():
    sample = listings("players/records.md")[0]
    assert write_record(read_record(sample)) == sample


def test_the_rules_draw_the_real_board_and_its_start():
    state = new_game("diamond", {"preset": "ten"})
    board, position = listings("players/rules.md")
    assert board.split() == [name for name, _, _ in state.layout()["holes"]]
    assert position.strip() == state.position
