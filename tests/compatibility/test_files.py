"""The files that each release gave to people: exported records and the terminal's token."""

import shutil

import pytest

from hopstar_client.terminal.token_file import load_token
from tests.compatibility.samples import SAMPLES, about, as_far_as, outline, records_of

RECORDS = [
    pytest.param(sample, name, record, id=f"{sample.name}-{name}")
    for sample in SAMPLES
    for name, record in records_of(sample).items()
]


@pytest.mark.parametrize(("sample", "name", "expected"), RECORDS)
async def test_an_exported_record_plays_to_the_same_end(serving, open_wire, sample, name, expected):
    wire = await open_wire(serving(sample, "sqlite"))
    read = await wire.ok("import", data=(sample / "records" / f"{name}.txt").read_bytes())
    assert as_far_as(expected, {"name": name, **outline(read)}) == expected


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_the_terminals_token_file_is_the_same_player(sample, tmp_path):
    shutil.copyfile(sample / "token", tmp_path / "token")
    assert load_token(tmp_path / "token") == about(sample)["token"]
