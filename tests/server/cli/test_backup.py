"""`hopstar backup` and `hopstar restore`, around real servers."""

import asyncio
import json
import os
import shutil
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from hopstar_server.backup import bundle, saving
from hopstar_server.backup.databases import ARCHIVE, NAMES, ROOMS
from hopstar_server.errors import StartupError
from hopstar_server.store.sqlite.tables import Tables
from tests.compatibility.samples import load_sqlite, rooms_of
from tests.support.paths import ROOT
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

SAMPLE = ROOT / "tests/compatibility/backups/format-1.zip"
FIRST_RELEASE = ROOT / "tests/samples/format-1"


@pytest.fixture
def data(tmp_path):
    """The commands' folder, with the sample's databases."""
    with ZipFile(SAMPLE) as sample:
        sample.extractall(tmp_path / "data", NAMES)
    return tmp_path / "data"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "server.lock"}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def refusal(outcome):
    status, out, error = outcome
    assert (status, out, error.count("\n")) == (1, "", 1), outcome
    return error


async def games_of(wire, count):
    async def listed():
        games = (await wire.ask("games")).get("games", ())
        return len(games) == count and {game["room"]: game for game in games}

    return await eventually(listed)


async def test_a_backup_made_during_play_brings_back_games_and_devices(
    hopstar, hopstar_here, start_server, open_wire, tmp_path
):
    server = start_server("--data", tmp_path / "data", "--no-rate-limits", "--cpu-workers=1")
    ann = await open_wire(server)
    ended, going = [await open_room(ann, "me", "me") for _ in range(2)]
    await ann.ok("resign", room=ended)
    await games_of(ann, 2)
    tablet = await open_wire(server, link=(await ann.ok("link"))["code"])
    await take_turn(ann, going)
    saving = asyncio.create_task(asyncio.to_thread(hopstar, "backup", "b.zip"))
    busy = await open_room(ann, "me", "me")
    while not saving.done():
        await ann.ok("configure", room=busy, hints=len(ann.received) % 2 == 0)
    assert saving.result() == (0, f"Saved {ROOMS} and {ARCHIVE} from data in b.zip.\n", "")
    assert stat.S_IMODE((tmp_path / "b.zip").stat().st_mode) == 0o600
    await take_turn(ann, going)
    assert "Stop it, and restore again" in refusal(hopstar_here("restore", "b.zip"))
    await take_turn(ann, going)

    server.kill()
    # The archive's process takes a moment to notice.
    await eventually(lambda: hopstar_here("restore", "b.zip")[0] == 0)
    tablet = await open_wire(server.start(), token=tablet.token)
    assert tablet.player == ann.player
    assert (await games_of(tablet, 3))[ended]["status"] == "ended"
    assert (await tablet.ok("legal", room=going))["ply"] == 1

    server.terminate()
    (replaced,) = (tmp_path / "data").glob("replaced-*.zip")
    assert hopstar_here("restore", replaced)[0] == 0
    assert (await (await open_wire(server.start())).ok("legal", room=going))["ply"] == 3


def test_the_two_files_are_copied_as_they_were_at_one_moment(data, tmp_path):
    for name in NAMES:
        run_sql(data / name, "CREATE TABLE count (n); INSERT INTO count VALUES (0)")
    done = threading.Event()

    def count_in_turn():
        with (
            closing(sqlite3.connect(data / ROOMS)) as a,
            closing(sqlite3.connect(data / ARCHIVE)) as b,
        ):
            while not done.is_set():
                for db in a, b:
                    db.executescript("PRAGMA synchronous=OFF; UPDATE count SET n = n + 1")

    writer = threading.Thread(target=count_in_turn)
    writer.start()
    try:
        for _ in range(10):
            saving.save(data, tmp_path / "b.zip")
            bundle.unpack(tmp_path / "b.zip", tmp_path)
            counts = []
            for name in NAMES:
                with closing(sqlite3.connect(tmp_path / name)) as db:
                    counts += db.execute("SELECT n FROM count").fetchone()
            assert counts[0] - counts[1] in (0, 1)
    finally:
        done.set()
        writer.join()


async def test_a_first_release_backup_restores_and_fills_a_new_archive(
    hopstar_here, start_server, open_wire, data, tmp_path
):
    load_sqlite(FIRST_RELEASE, tmp_path)
    run_sql(tmp_path / ROOMS, f"VACUUM INTO '{tmp_path / 'backup.sqlite3'}'")
    status, out, _ = hopstar_here("restore", "backup.sqlite3")
    assert (status, out.splitlines()[0]) == (0, f"Restored {ROOMS} into data.")
    room = rooms_of(FIRST_RELEASE, "sqlite")["finished"]
    token = room["tokens"][room["snapshot"]["host"]]
    host = await open_wire(start_server("--data", data), token=token)

    async def is_listed():
        games = (await host.ask("games")).get("games", ())
        return room["snapshot"]["room"] in [game["room"] for game in games]

    await eventually(is_listed)


def test_a_plain_copy_brings_the_moves_in_its_journal(hopstar_here, data, tmp_path):
    with closing(sqlite3.connect(data / ROOMS)) as db:
        db.executescript("CREATE TABLE latest (n)")
        shutil.copytree(data, tmp_path / "copy")
    assert hopstar_here("restore", f"copy/{ROOMS}", "--data", "new")[0] == 0
    run_sql(tmp_path / "new" / ROOMS, "SELECT * FROM latest")


def test_each_command_is_safe_to_repeat(hopstar_here, data, tmp_path):
    (data / "token").write_text("the terminal client's")
    for _ in range(2):
        assert hopstar_here("backup", "b.zip")[0] == 0
    for number in range(2):
        run_sql(data / ROOMS, f"CREATE TABLE later_{number} (n)")
        assert "What was there is saved in" in hopstar_here("restore", "b.zip")[1]
    restored = contents(data)
    assert hopstar_here("restore", "b.zip") == (0, "data already has this backup's data.\n", "")
    assert contents(data) == restored
    assert len(restored.keys() - {*NAMES, "token"}) == len([*data.glob("replaced-*.zip")]) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"b.zip", "data"}


def test_damaged_data_is_not_backed_up_but_is_kept_by_a_restore(hopstar_here, data, tmp_path):
    hopstar_here("backup", "b.zip")
    good, rooms = (tmp_path / "b.zip").read_bytes(), (data / ROOMS).read_bytes()
    for damaged in rooms[:4096] + b"\xff" * (len(rooms) - 4096), b"\xff" * len(rooms):
        (data / ROOMS).write_bytes(damaged)
        refusal(hopstar_here("backup", "b.zip"))
        assert (tmp_path / "b.zip").read_bytes() == good
    assert hopstar_here("restore", "b.zip")[0] == 0
    with ZipFile(next(data.glob("replaced-*.zip"))) as replaced:
        assert replaced.read(ROOMS) == damaged


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["b.zip", "--data", "missing"], "has no rooms and no archive"),
        (["missing/b.zip"], "There is no folder missing"),
        (["notes.txt"], "did not make it"),
        (["data"], "did not make it"),
        ([f"data/{ROOMS}"], "the server's own"),
        ([f"data/{ARCHIVE}-wal"], "the server's own"),
    ],
)
def test_a_backup_overwrites_nothing_else(hopstar_here, data, tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("mine")
    before = contents(data)
    assert cause in refusal(hopstar_here("backup", *arguments))
    assert (contents(data), (tmp_path / "notes.txt").read_text()) == (before, "mine")


def zipped(path, members):
    with ZipFile(path, "w") as file:
        for name, content in members.items():
            file.writestr(name, content)


def with_manifest(path, **fields):
    with ZipFile(SAMPLE) as sample:
        members = {name: sample.read(name) for name in sample.namelist()}
    manifest = json.loads(members["hopstar-backup.json"]) | fields
    zipped(path, members | {"hopstar-backup.json": json.dumps(manifest), "../outside": "x"})


def changed(path, name, script):
    (folder := path.parent / "changed").mkdir()
    bundle.unpack(SAMPLE, folder)
    run_sql(folder / name, script)
    bundle.write(path, [folder / each for each in NAMES])


ALONE = (FIRST_RELEASE / ROOMS).read_bytes()
UNFIT = {
    "missing": (lambda path: None, "There is no file"),
    "a folder": (Path.mkdir, "There is no file"),
    "empty": (Path.touch, "is empty"),
    "text": (lambda path: path.write_text("Hello"), "is not a Hopstar backup"),
    "another zip": (lambda path: zipped(path, {"a.txt": "a"}), "is not a Hopstar backup"),
    "another database": (lambda path: run_sql(path, "CREATE TABLE t (n)"), "is not a Hopstar"),
    "cut": (lambda path: path.write_bytes(SAMPLE.read_bytes()[:-1000]), "cut short"),
    "rooms, cut": (lambda path: path.write_bytes(ALONE[:-4096]), "cut short"),
    "rooms, less a byte": (lambda path: path.write_bytes(ALONE[:-1]), "cut short"),
    "a foreign member": (lambda path: with_manifest(path, files=[ROOMS, "../outside"]), "damaged"),
    "no members": (lambda path: with_manifest(path, files=[]), "damaged"),
    "newer": (lambda path: with_manifest(path, format=2), "newer Hopstar"),
    "newer rooms": (lambda path: changed(path, ROOMS, "PRAGMA user_version=99"), "newer Hopstar"),
    "newer archive": (
        lambda path: changed(path, ARCHIVE, "UPDATE alembic_version SET version_num = '9999'"),
        "newer Hopstar",
    ),
}


@pytest.mark.parametrize(("make", "cause"), UNFIT.values(), ids=UNFIT)
def test_an_unfit_file_is_named_and_changes_nothing(hopstar_here, data, tmp_path, make, cause):
    make(tmp_path / "unfit")
    before = contents(data)
    assert cause in refusal(hopstar_here("restore", "unfit"))
    assert contents(data) == before


def test_a_spoiled_byte_is_refused_or_harmless(hopstar_here, data, tmp_path):
    random, good, before = Random(1), SAMPLE.read_bytes(), contents(data)
    # Most of a ZIP's structure is at its two ends.
    for place in (*range(-250, 60, 3), *random.sample(range(len(good)), 10)):
        spoiled = bytearray(good)
        spoiled[place] ^= random.randrange(1, 256)
        (tmp_path / "b.zip").write_bytes(spoiled)
        status, out, error = hopstar_here("restore", "b.zip")
        assert "already has" in out if status == 0 else "Nothing was changed" in error, place
    assert contents(data) == before


def test_a_restore_waits_for_any_other_user_of_the_archive(hopstar_here, data):
    with closing(sqlite3.connect(data / ARCHIVE)) as db:
        db.execute("SELECT * FROM alembic_version").fetchall()
        assert "is using data" in refusal(hopstar_here("restore", SAMPLE))


@pytest.mark.parametrize("moves", range(4))
def test_a_restore_that_is_cut_off_leaves_no_mixture_and_can_be_repeated(
    hopstar_here, data, monkeypatch, moves
):
    wanted = contents(data)
    for name in NAMES:
        run_sql(data / name, "CREATE TABLE later (n)")
    before, left, move = contents(data), iter(range(moves)), bundle.move_durably

    def move_until_cut_off(source, target):
        if next(left, None) is None:
            raise OSError(28, "No space left on device")
        move(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(bundle, "move_durably", move_until_cut_off)
        assert "No space left" in refusal(hopstar_here("restore", SAMPLE))
    if not before.items() <= contents(data).items():
        with pytest.raises(StartupError):
            Tables(data)
    assert hopstar_here("restore", SAMPLE)[0] == 0
    assert wanted.items() <= contents(data).items()
    for path in data.glob("replaced-*.zip"):
        with ZipFile(path) as replaced:
            assert {name: replaced.read(name) for name in NAMES} == before
    assert contents(data).keys() > wanted.keys()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_after_a_restore_by_root_the_files_are_the_folders_owners(hopstar_here, tmp_path):
    (folder := tmp_path / "data").mkdir()
    os.chown(folder, 10001, 10001)
    assert hopstar_here("restore", SAMPLE)[0] == 0
    assert {path.stat().st_uid for path in folder.iterdir()} == {10001}
