import doctest

from tests.support.paths import DOCS


def test_the_example_runs_as_shown():
    page = DOCS / "contributors/master.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
