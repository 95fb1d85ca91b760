"""Short runs on real nodes: a clean one, and one with a planted bug."""

import re
import subprocess
import sys

# This seed kills Redis first, and its freeze is short.
SMALL = "--seed 3 --rooms 10 --most-seconds 80"


def chaos(root, flags):
    command = [sys.executable, "-m", "bench.chaos", *SMALL.split(), *flags.split()]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)
    rows = re.findall(r"│ (.+?) +│ +([\d,]+) │", done.stdout)
    counts = {name: int(count.replace(",", "")) for name, count in rows}
    return done.returncode, counts, done.stdout + done.stderr


def test_a_short_run_with_every_kind_of_fault_has_no_finding(pytestconfig):
    status, counts, output = chaos(pytestconfig.rootpath, "--moves 1000 --faults 5")
    assert status == 0, output
    assert counts["moves"] >= 1000
    assert counts["Redis killed"] == counts["node killed"] == counts["node frozen"] == 1


def test_nodes_that_broadcast_before_they_commit_are_caught_losing_moves(pytestconfig):
    flags = "--moves 600 --faults 2 --quiet-seconds 3 --plant broadcast-before-commit"
    status, counts, output = chaos(pytestconfig.rootpath, flags)
    assert status == 1, output
    assert counts["lost"] > 0, output
