"""Short runs on real nodes: clean ones, and one for each planted bug."""

import re
import shlex
import subprocess
import sys

import pytest

SMALL = "--seed 3 --rooms 6 --most-seconds 200"

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


def chaos(root, flags):
    command = [sys.executable, "-m", "bench.chaos", *SMALL.split(), *shlex.split(flags)]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)
    rows = re.findall(r"│ (.+?) +│ +([\d,]+) │", done.stdout)
    counts = {name: int(count.replace(",", "")) for name, count in rows}
    return done.returncode, counts, done.stdout + done.stderr


def test_a_short_run_with_every_kind_of_fault_has_no_finding(pytestconfig):
    status, counts, output = chaos(pytestconfig.rootpath, "--moves 1000 --faults 11")
    assert status == 0, output
    assert counts["moves"] >= 1000
    assert counts["Redis killed"] == counts["node killed"] == counts["node frozen"] == 1
    assert counts["archive process killed"] == counts["SQLite locked"] == 1
    assert counts["games checked in the archive"] == counts["games"]


@pytest.mark.parametrize("plant", ["", "--plant finish-before-save"])
def test_games_that_end_while_postgresql_is_stopped_are_missed_only_by_a_bug(pytestconfig, plant):
    flags = f"--moves 100 --faults 1 --database postgresql --only 'PostgreSQL stopped' {plant}"
    status, counts, output = chaos(pytestconfig.rootpath, flags)
    assert status == bool(plant), output
    assert bool(counts["not archived"]) == bool(plant), output


@pytest.mark.parametrize(
    ("bug", "fault", "finding"),
    [
        ("broadcast-before-commit", "node cut off, then killed", "lost"),
        ("trust-pubsub", "publications lost", "stuck"),
        ("never-repair", "Redis loses its tail", "lost"),
    ],
)
def test_a_planted_bug_is_caught_by_the_fault_that_shows_it(pytestconfig, bug, fault, finding):
    flags = f"--moves 100 --faults 1 --quiet-seconds 5 --plant {bug} --only '{fault}'"
    status, counts, output = chaos(pytestconfig.rootpath, flags)
    assert status == 1, output
    assert counts[finding] > 0, output
