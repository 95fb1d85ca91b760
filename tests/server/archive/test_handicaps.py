"""A head start, with the table's other features."""

import pytest

from hopstar_engine import new_game
from hopstar_engine.record import read_record
from tests.server.archive.playing import begin, row
from tests.support.turns import take_turn

OPTIONS = {"handicap": "0-3"}


@pytest.fixture
def database():
    return "sqlite"


async def test_it_outlasts_a_takeback_and_a_record_and_stays_with_its_player_in_a_rematch(ann, ben):
    start = new_game("diamond", OPTIONS).position
    room = await begin(ann, ben, options=OPTIONS, clock={"total_ms": 60_000}, rated=True)
    await take_turn(ann, room)
    await ann.ok("propose", room=room, kind="takeback")
    offer = (await ben.until("offered", room=room))["offer"]
    await ben.ok("answer", room=room, offer=offer["id"], accept=True)
    undone = await ann.until("snapshot", room=room, status="playing", ply=0)
    assert undone["position"] == start
    await take_turn(ann, room)
    await ann.ok("resign", room=room)
    await row(ben, room, status="ended", rated=False, unrated="handicap")
    record = read_record((await ann.ok("export", room=room))["record"])
    assert (record.options["handicap"], record.start, len(record.moves)) == ("0-3", None, 1)

    again = await ann.until("snapshot", room=(await ann.ok("rematch", room=room))["room"])
    assert [seat["name"] for seat in again["seats"]] == ["Ann", "ベン"]
    assert again["start"] == new_game("diamond", {**OPTIONS, "first": 1}).position


async def test_it_is_refused_where_nobody_chooses_their_seat(ann):
    tournament = {"system": "swiss", "table_size": 2}
    for kind, fields in ("match", {}), ("tournament_create", tournament):
        reply = await ann.ask(kind, game="diamond", options=OPTIONS, **fields)
        assert (reply["code"], "handicap" in reply["message"]) == ("bad_request", True)
