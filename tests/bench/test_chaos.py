"""Short runs on real nodes: clean ones, and one for each planted bug."""

import re
import shlex
import subprocess
import sys

import pytest

from bench.chaos.tripwire import STEPS

SMALL = "--seed 3 --rooms 6 --tournaments 0 --most-seconds 200"
MID_PAIRING = "--rooms 1 --tournaments 1 --moves 10 --only 'node killed in mid-pairing'"

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


def chaos(root, flags):
    command = [sys.executable, "-m", "bench.chaos", *SMALL.split(), *shlex.split(flags)]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)
    rows = re.findall(r"│ (.+?) +│ +([\d,]+) │", done.stdout)
    counts = {name: int(count.replace(",", "")) for name, count in rows}
    return done.returncode, counts, done.stdout + done.stderr


def test_a_short_run_with_every_kind_of_fault_has_no_finding(pytestconfig):
    flags = "--tournaments 1 --moves 1000 --faults 13"
    status, counts, output = chaos(pytestconfig.rootpath, flags)
    assert status == 0, output
    assert counts["moves"] >= 1000
    assert counts["Redis killed"] == counts["node killed"] == counts["node frozen"] == 1
    assert counts["archive process killed"] == counts["SQLite locked"] == 1
    assert counts["games checked in the archive"] == counts["games"]
    assert counts["node killed in mid-pairing"] == counts["node frozen in mid-pairing"] == 1
    assert counts["their tables"] >= 6


def test_a_node_killed_at_each_step_of_a_round_leaves_every_table_made_once(pytestconfig):
    status, counts, output = chaos(pytestconfig.rootpath, f"{MID_PAIRING} --faults {len(STEPS)}")
    assert status == 0, output
    assert counts["node killed in mid-pairing"] == len(STEPS)


def test_rooms_that_are_opened_before_their_round_is_stored_are_caught(pytestconfig):
    flags = f"{MID_PAIRING} --faults 1 --plant open-before-store"
    status, counts, output = chaos(pytestconfig.rootpath, flags)
    assert status == 1, output
    assert counts["stray room"] > 0, output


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
