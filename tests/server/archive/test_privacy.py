"""Downloading everything, and being erased."""

import asyncio
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import redis
from sqlalchemy import select

from hopstar_engine.record import read_record
from hopstar_server.archive import FILE_NAME, tables
from hopstar_server.archive.database import Database
from tests.compatibility.samples import load_redis, load_sqlite
from tests.server.archive.playing import begin, refusal, rooms, row, win
from tests.support.duel import snapshot
from tests.support.paths import ROOT
from tests.support.server import environment
from tests.support.turns import open_room, take_turn
from tests.support.waiting import eventually

NAME, LINE, LABEL = "山田ひみつ", "My hamster is Mochimaru", "Himitsu's phone"


def everything_stored(places):
    """The bytes of the files and of Redis, and the archive's rows with their logs unpacked."""
    place = dict(zip(places[::2], places[1::2], strict=True))
    found = [path.read_bytes() for path in Path(place["--data"]).glob("*.sqlite3*")]
    if url := place.get("--redis"):
        with redis.Redis.from_url(url) as client:
            client.config_set("rdbcompression", "no")
            found += filter(None, map(client.dump, client.keys()))
    archive = Database(place.get("--database", place["--data"] / FILE_NAME))
    with closing(archive), archive.transaction() as db:
        found += map(zlib.decompress, db.scalars(select(tables.logs.c.log)))
        for table in tables.metadata.sorted_tables:
            found.append(repr(db.execute(select(table)).all()).encode())
    return b"".join(found)


def traces(places, *texts):
    stored = everything_stored(places)
    return [text for text in texts if text.encode() in stored]


@pytest.fixture
def admin(places):
    async def run(*arguments, places=places):
        command = [sys.executable, "-m", "hopstar_server", "admin", *map(str, arguments + places)]
        options = {"env": environment(), "capture_output": True, "text": True, "timeout": 60}
        done = await asyncio.to_thread(subprocess.run, command, **options)
        return done.returncode, done.stdout + done.stderr

    return run


async def test_a_takeout_has_each_record_and_only_my_own_chat(ann, ben):
    room, watched = await begin(ann, ben), await open_room(ben)
    moved = await take_turn(ann, room)
    await ann.ok("say", room=room, text="Mine")
    await ben.ok("say", room=room, text="Not mine")
    await ann.ok("watch", room=watched)
    await ann.ok("say", room=watched, text="Passing by")

    async def has_both():
        games = (await ann.ok("takeout"))["games"]
        return len(games) == 2 and {game["summary"]["room"]: game for game in games}

    games = await eventually(has_both)
    assert list(read_record(games[room]["record"]).moves) == [moved["move"]]
    said = [[line["text"] for line in games[code]["chat"]] for code in (room, watched)]
    assert said == [["Mine"], ["Passing by"]]


async def test_a_deleted_player_leaves_no_byte_and_the_others_keep_the_games(
    places, own_node, open_wire
):
    node = own_node()
    me, ben = await open_wire(node, name=NAME), await open_wire(node, name="Ben")
    tablet = await open_wire(node, name=NAME)
    before_linking = await win(tablet, ben)
    await tablet.hello(token=tablet.token, link=(await me.ok("link", device=LABEL))["code"])
    recovery = (await me.ok("recovery_code"))["code"]
    ended, playing = await win(me, ben), await begin(me, ben)
    rematch = (await ben.ok("rematch", room=ended))["room"]
    alone, watched = await open_room(me, "me", "cpu:easy"), await open_room(ben)
    waiting = await open_room(me, "me", "open", "open", public=True, chat="text")
    await ben.ok("join", room=waiting)
    await me.ok("watch", room=watched)
    await take_turn(me, playing)
    for room in ended, playing, alone, watched, waiting:
        await me.ok("say", room=room, text=LINE)
    await ben.ok("say", room=playing, text="Stays")
    assert traces(places, NAME, LINE, LABEL) == [NAME, LINE, LABEL]

    assert refusal(await ben.ask("erase", player=me.player)) == ("not_allowed", "not_yourself")
    await me.ok("erase", player=me.player)
    # On a busy machine the erasure goes on after its reply.
    await eventually(lambda: traces(places, NAME, LINE, LABEL, "Stays") == ["Stays"])

    assert sorted(await rooms(ben, status="ended")) == sorted([before_linking, ended, playing])
    game = await snapshot(ben, playing)
    assert (game["places"], game["ply"]) == ([2, 1], 1)
    assert [seat.get("name") for seat in game["seats"]] == [None, "Ben"]
    assert (await ben.ok("opponents"))["opponents"] == []
    assert (await ben.ask("watch", room=alone))["code"] == "unknown_room"
    newcomer = await open_wire(node)
    for room in rematch, waiting, watched:
        await newcomer.ok("join", room=room)
    await ben.ok("start", room=waiting)
    assert NAME not in repr(newcomer.received) + repr(await newcomer.ok("lobby", page=0))

    await tablet.closed()
    again = await open_wire(node, token=me.token)
    assert (again.player != me.player, await rooms(again)) == (True, [])
    assert (await again.ask("hello", link=recovery))["reason"] == "bad_link"
    # The same request again, as after a lost reply, deletes nobody else.
    room = await open_room(again)
    await again.ok("erase", player=me.player)
    await row(again, room)


async def test_another_nodes_copy_of_the_room_is_blanked_too(ann, ben):
    room = await begin(ann, ben)
    await ann.ok("say", room=room, text=LINE)
    await ben.until("chat", room=room)
    await ann.ok("erase", player=ann.player)
    await eventually(lambda: "name" not in ben.all("snapshot")[-1]["seats"][0])
    await ben.ok("unwatch", room=room)
    seen = len(ben.received)
    await ben.ok("watch", room=room)
    await ben.ok("export", room=room)
    assert [text for text in (LINE, "Ann") if text in repr(ben.received[seen:])] == []


async def test_a_game_that_only_the_archive_has_is_blanked(places, own_node, open_wire):
    node = own_node("--keep-ended=1s")
    me, ben = await open_wire(node, name=NAME), await open_wire(node, name="Ben")
    room = await win(me, ben)
    await eventually(lambda: ben.all("closed"))
    await me.ok("erase", player=me.player)
    assert traces(places, NAME) == []
    assert [seat.get("name") for seat in (await snapshot(ben, room))["seats"]] == [None, "Ben"]


@pytest.mark.parametrize("serving", [True, False], ids=["serving", "stopped"])
async def test_an_operator_finds_and_erases_a_player_and_a_room(
    serving, places, own_node, open_wire, admin
):
    node = own_node()
    # This token's id begins with a hyphen, as one in 64 does.
    me = await open_wire(node, name=NAME, token="a-token-for-tests-102")
    ben, cho = await open_wire(node, name="Ben"), await open_wire(node, name="Rude name")
    assert me.player.startswith("-")
    theirs, rude = await begin(me, ben), await begin(cho, ben)
    await me.ok("say", room=theirs, text=LINE)
    await row(ben, rude)
    if not serving:
        node.terminate()

    status, found = await admin("find", "ひみつ")
    assert (status, me.player in found, ben.player in found) == (0, True, False)
    assert "--yes" in (await admin("erase", me.player))[1]
    assert traces(places, NAME) == [NAME]
    for _ in range(2):
        assert await admin("erase", me.player, "--yes") == (0, f"Erased the player {me.player}.\n")
    assert (await admin("erase-room", rude.lower(), "--yes"))[0] == 0
    assert traces(places, NAME, LINE, "Rude name", "Ben") == ["Ben"]

    ben = await open_wire(node if serving else node.start(), token=ben.token)
    assert await rooms(ben) == [theirs]
    assert (await ben.ask("watch", room=rude))["code"] == "unknown_room"


async def test_an_operator_erases_from_the_first_releases_rooms(database, places, admin):
    sample = ROOT / "tests/samples/format-1"
    load_sqlite(sample, places[1]) if database == "sqlite" else load_redis(sample, places[3])
    player = (await admin("find", "ベン"))[1].splitlines()[1].split()[0]
    assert (await admin("erase", player, "--yes"))[0] == 0
    assert traces(places, "ベン", "Ann") == ["Ann"]


async def test_an_operators_mistakes_are_named(own_node, open_wire, admin, database, places):
    node = own_node()
    await (await open_wire(node)).ok("link")
    node.terminate()
    assert await admin("erase", "nobody", "--yes") == (
        1,
        "hopstar: No player has the id nobody. `find` shows ids.\n",
    )
    assert "no room BBBBBBBBBB" in (await admin("erase-room", "B" * 10, "--yes"))[1]
    wrong = ("--data", places[1] / "other", *places[2:4])
    status, message = await admin("find", "Ann", places=wrong)
    assert (status, "Give the server's --data" in message) == (1, True)


async def test_the_archive_moves_to_postgres(start_server, open_wire, admin, postgres, tmp_path):
    places = "--data", tmp_path / "old"
    node = start_server(*places, "--keep-ended=1s")
    ann, ben = await open_wire(node), await open_wire(node)
    room, code = await win(ann, ben), (await ann.ok("recovery_code"))["code"]
    key = (await ann.ok("push_key"))["key"]
    await eventually(lambda: ben.all("closed"))
    node.terminate()
    places += "--database", postgres.new_database()
    for _ in range(2):
        assert (await admin("copy-archive", places=places))[1].endswith("games: 1.\n")
    (tmp_path / "old" / FILE_NAME).unlink()

    back = await open_wire(start_server(*places), link=code)
    assert (await rooms(back), (await back.ok("push_key"))["key"]) == ([room], key)
    assert (await snapshot(back, room))["status"] == "ended"


async def test_a_lost_archive_is_replaced(start_server, start_redis, open_wire, admin, tmp_path):
    store = "--redis", start_redis().url
    node = start_server(*store, "--data", tmp_path / "lost")
    ann, ben = await open_wire(node), await open_wire(node)
    room = await win(ann, ben)
    node.terminate()
    places = *store, "--data", tmp_path / "new"
    assert (await admin("adopt-archive", places=places))[0] == 0
    await row(await open_wire(start_server(*places), token=ann.token), room, status="ended")


async def test_a_takeout_has_ones_tournaments_blocks_reports_and_feedback(ann, ben):
    terms = {"game": "diamond", "system": "swiss", "table_size": 2, "title": "Cup"}
    code = (await ben.ok("tournament_create", **terms))["tournament"]
    await ann.ok("tournament_join", tournament=code)
    await ann.ok("block", player=ben.player, name="ベン")
    await ann.ok("report", topic="unkind", player=ben.player, text="Rude")
    await ann.ok("feedback", rating="good")
    hers, his = await ann.ok("takeout"), await ben.ok("takeout")
    assert hers["tournaments"] == [{"tournament": code, "title": "Cup", "name": "Ann"}]
    assert hers["blocked"] == [{"player": ben.player, "name": "ベン"}]
    assert ([one["text"] for one in hers["reports"]], hers["feedback"]) == (["Rude"], "good")
    assert not his.keys() & {"blocked", "reports"}
