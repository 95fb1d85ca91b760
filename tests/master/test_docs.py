import doctest
from pathlib import Path


def test_the_example_runs_as_shown():
    page = Path(__file__).parents[2] / "docs" / "master.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
