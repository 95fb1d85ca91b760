"""The archive's benchmark, at a size that shows only that it works."""

import json
import subprocess
import sys

import pytest

from bench.archive.rig import rig
from bench.databases import ArchiveSite, DatabaseKind
from hopstar_client.client import Client
from hopstar_protocol.errors import Refusal
from tests.support.topologies import call

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

TINY = "--size 400 --small 200 --rounds 1 --games 2"


@pytest.mark.parametrize(
    ("database", "parts", "cases"),
    [("sqlite", "--only pages --only lag", 9), ("postgresql", "--only cost", 3)],
)
def test_a_tiny_run_gives_its_figures(pytestconfig, tmp_path, database, parts, cases):
    flags = *TINY.split(), *parts.split(), "--database", database, "--json", tmp_path / "out.json"
    command = sys.executable, "-m", "bench.archive", *flags
    done = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "400 games filled" in done.stdout
    assert len(json.loads((tmp_path / "out.json").read_bytes())["figures"]) == cases


async def test_the_baseline_has_no_archive_and_leaves_no_marks(tmp_path):
    site = ArchiveSite(tmp_path / "data")
    with rig(DatabaseKind.POSTGRESQL, site, archiving=False) as servers:
        async with Client(servers.node.url, patience=1) as client:
            await client.create("diamond", ["me", "open"])
            with pytest.raises(Refusal, match="no history"):
                await client.opponents()
        assert call(servers.redis, "KEYS", "*:log")
        assert not call(servers.redis, "KEYS", "*:marks")
