from itertools import islice

import pytest

from bench.puzzles import making, proof
from hopstar_engine.puzzles.entries import PUZZLES, Entry, read_entries

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["finish", "chain", "best"])
def test_a_run_that_is_stopped_and_resumed_makes_the_same_sound_puzzles(kind):
    whole = list(islice(making.new_entries(kind, []), 2))
    first = next(making.new_entries(kind, []))
    second = next(making.new_entries(kind, [Entry.parse(first.line().removesuffix("\n"))]))
    assert [first, second] == whole
    assert proof.holds(first)


def test_the_stored_puzzles_meet_every_quota():
    stored = read_entries(PUZZLES)
    assert not [entry for kind in making.QUOTAS for entry in making.new_entries(kind, stored)]


def test_each_id_follows_from_the_position_and_is_used_once():
    stored = read_entries(PUZZLES)
    assert all(entry.id == making.id_of(entry.kind, entry.puzzle().position) for entry in stored)
    assert len({entry.id for entry in stored}) == len(stored)


def test_a_mirror_image_with_the_rivals_exchanged_has_the_same_id():
    assert making.id_of("chain", "./ab/.cA a") == making.id_of("chain", "./ca/Ab. a")
    assert making.id_of("chain", "./ab/.cA a") != making.id_of("chain", "./ba/.cA a")
