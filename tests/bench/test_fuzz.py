"""A short run of each fuzzer. `python -m bench.fuzz` runs them for longer."""

import pytest

from bench.fuzz.targets import TARGETS, run_case

CASES = {"frames": 400, "records": 300, "remarks": 300, "positions": 1500, "moves": 1500}
ALWAYS_ZERO = property(lambda _: 0, lambda *_: None)


@pytest.mark.parametrize("name", TARGETS)
def test_every_case_is_read_rightly_or_refused_clearly(name):
    outcomes = {run_case(name, seed) for seed in range(CASES.get(name, 300))}
    assert len(outcomes) > 1


@pytest.mark.parametrize(
    ("name", "where", "bug"),
    [
        ("frames", "hopstar_server.ws.connection.Connection._unparsed", ALWAYS_ZERO),
        ("remarks", "hopstar_engine.record.reading.check_aside", lambda *_: None),
    ],
    ids=["the fast path runs inside a frame", "comments may hide moves"],
)
def test_a_planted_bug_is_found_and_its_seed_is_given(monkeypatch, name, where, bug):
    monkeypatch.setattr(where, bug)
    with pytest.raises(AssertionError, match=f"--only {name} --seed"):
        [run_case(name, seed) for seed in range(CASES[name])]
