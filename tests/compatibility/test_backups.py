"""Each sample backup restores, and its archive opens whole on both databases."""

import json
from pathlib import Path

import pytest

from hopstar_server.archive import FILE_NAME
from hopstar_server.archive.copying import copy
from hopstar_server.backup.restoring import restore
from tests.compatibility.samples import as_far_as
from tests.support.operator import Desk
from tests.support.postgres import PostgresServer

BACKUPS = sorted((Path(__file__).parent / "backups").glob("*.zip"))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
async def test_it_says_what_it_said(backup, database, start_server, open_wire, cleanup, tmp_path):
    about = json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))
    folder = tmp_path / "new" / "folder"
    restore(backup, folder)
    flags = "--data", folder
    if database == "postgres":
        url = cleanup.enter_context(PostgresServer(tmp_path / "postgres")).new_database()
        copy(folder / FILE_NAME, url)
        flags += "--database", url
    server = start_server(*flags)

    tablet = await open_wire(server, "json", token=about["linked_token"])
    assert tablet.player == about["player"]
    for request, reply in about["exchanges"]:
        assert as_far_as(reply, await tablet.ok(**request, id="1")) == reply
    assert (await open_wire(server, link=about["recovery_code"])).player == about["player"]
    if "operator" in about:
        await keeps_order(about, server, open_wire)


async def keeps_order(about, server, open_wire):
    desk = Desk(server, about["operator"]["secret"])
    for route, page in about["operator"]["pages"].items():
        assert as_far_as(page, await desk.ok(route)) == page
    child = await open_wire(server, link=about["card"]["code"])
    assert child.player == about["card"]["player"]
    assert (await child.ask("match", game="diamond"))["reason"] == "sheltered"
    banned = await open_wire(server, token=about["banned_token"])
    assert (await banned.ask("games"))["reason"] == "banned"
