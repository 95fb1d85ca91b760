"""A device's log becomes a request, and the server makes the same game of that by its own rules."""

import zlib
from random import Random

import msgspec
import pytest

from hopstar_engine.games import GAMES
from hopstar_protocol import limits
from hopstar_protocol.encoding import JSON, read_request
from hopstar_protocol.errors import Refusal
from hopstar_protocol.offline import Upload
from hopstar_server.room import coaching, events, opening, recording, uploading
from tests.support.table import CLUB, Table, ann, ben, member, reason_of
from tests.support.uploads import RESIGNED, packed, played


def uploaded(table, person=ann):
    request = read_request(JSON.decode(JSON.encode(uploading.describe("LOCAL", table.log))))
    return Table(uploading.replay(person, request, uploading.read_steps(request.steps)))


def assert_arrives_whole(table):
    there = uploaded(table)
    assert recording.of_log(there.log) == recording.of_log(table.log)
    assert there.room.seats == table.room.seats
    assert there.room.past_plies == table.room.past_plies
    return there


def replayed(steps=RESIGNED, person=ann, **fields):
    request = msgspec.convert({"id": "1", **played("ann", steps, **fields)}, Upload)
    return Table(uploading.replay(person, request, steps))


def play_at_random(table, plies):
    chance = Random(1)
    while not table.result and table.ply < plies:
        table.move(ann, chance.choice(table.room.game().legal_moves()))
    return table


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_game_of_any_kind_arrives_whole(game):
    table = play_at_random(Table.create(ann, "me", "me", game=game, random_first=True, luck=1), 20)
    assert_arrives_whole(table if table.result else table.ask(ann, "resign"))


def test_a_game_against_a_cpu_arrives_with_its_hints_and_without_what_was_taken_back():
    table = Table.playing(ann, "cpu:easy", colors=["blue", "green"])
    table.move(ann).wait(1).ask(ann, "propose", kind="takeback")
    state = table.room.game()
    move = state.legal_moves()[-1]
    table.record(
        coaching.note_hint(table.room, events.Hinted(state.position, state.play(move).path))
    )
    table.move(ann, move).wait(1)
    while not table.result:
        table.move(ann).wait(1)
    there = assert_arrives_whole(table)
    assert recording.of_log(there.log)[0].hinted == {0}
    assert (there.room.settings.offline, there.room.settings.unrated) == (True, "offline")


def test_one_of_three_resigns_and_then_a_move_before_that_is_taken_back():
    table = play_at_random(Table.create(ann, "me", "me", "me"), 4).ask(ann, "resign", seat=2)
    table.ask(ann, "propose", kind="takeback").move(ann).move(ann).wait(1).ask(ann, "resign")
    assert assert_arrives_whole(table).result == ((2, 1, 3), "resigned")


def test_a_draw_a_flag_and_a_move_made_for_a_slow_player_arrive():
    assert_arrives_whole(Table.create(ann, "me", "me").ask(ann, "propose", kind="draw"))
    flagged = Table.playing(ann, "cpu:easy", clock={"total_ms": 5000}).move(ann).wait(10)
    assert assert_arrives_whole(flagged).result == ((2, 1), "timeout")
    slow = Table.playing(ann, "cpu:easy", clock={"per_move_ms": 5000}).wait(7).ask(ann, "resign")
    assert recording.of_log(assert_arrives_whole(slow).log)[0].covered == {0}


@pytest.mark.parametrize(
    ("fields", "why"),
    [({"moves": ["n1-l6", "e4-e6"]}, "position"), ({"options": {"handicap": "3-0"}}, "handicap")],
)
def test_an_uneven_start_is_still_told(fields, why):
    table = Table.playing(ann, "cpu:easy", **fields).move(ann).ask(ann, "resign")
    settings = assert_arrives_whole(table).room.settings
    assert (settings.offline, settings.rated, settings.unrated) == (True, False, why)


def test_there_is_no_request_for_an_unfinished_game_or_for_one_of_cpus_alone():
    assert uploading.describe("LOCAL", Table.playing(ann, "cpu:easy").move(ann).log) is None
    watched = Table.create(ann, "cpu:easy", "cpu:easy", game="nim357").wait(30)
    assert watched.result
    assert uploading.describe("LOCAL", watched.log) is None


@pytest.mark.parametrize(
    ("steps", "code", "line"),
    [
        (["start", "move n1-l6", "move n1-l6"], "illegal_move", 3),
        (["start", "hint e4-e6"], "illegal_move", 2),
        (["start", "resigned 1"], "bad_request", 2),
        (["start", "timeout 7"], "bad_request", 2),
        (["start", "agreed"], "bad_request", 2),
        (["start", "won 0"], "bad_request", 2),
        (["start", "start"], "bad_request", 2),
        (["resigned 0", "start"], "bad_request", 1),
        ([*RESIGNED, "move l6-k6"], "bad_request", 5),
        (["start", "move n1-l6"], "bad_request", None),
        (["move n1-l6"], "bad_request", None),
    ],
)
def test_a_game_that_could_not_have_been_played_is_refused_at_its_line(steps, code, line):
    with pytest.raises(Refusal) as raised:
        replayed(steps)
    assert (raised.value.code, raised.value.line) == (code, line)


@pytest.mark.parametrize("seats", [["me", "open"], ["me", "player:ben"], ["cpu:easy"] * 2])
def test_only_my_own_seats_and_cpus_are_taken(seats):
    assert reason_of(lambda: replayed(seats=seats)) == "not_own_seats"


def test_steps_are_bounded_before_they_are_inflated_whole():
    assert len(uploading.read_steps(packed(["agreed"] * limits.UPLOAD_STEPS))) == 10_000
    assert reason_of(uploading.read_steps, packed(["agreed"] * 10_001)) == "too_long"
    assert reason_of(uploading.read_steps, zlib.compress(bytes(20_000_000))) == "too_long"
    for spoiled in b"", b"start", packed(RESIGNED)[:-2], zlib.compress(b"\xff"):
        assert reason_of(uploading.read_steps, spoiled) == "bad_request"


def test_a_sheltered_child_s_game_is_no_club_s_and_its_rematch_is_the_club_s():
    child = member(ann, card=CLUB, sheltered=True)._replace(name="Ann 3-2")
    table = replayed(person=child)
    assert (table.room.settings.club, table.room.seats[0].name) == (None, None)
    assert table.refusal(ben, "join") == "not_allowed locked"
    again = Table(opening.for_rematch(table.room, child)).ask(child, "join").room
    assert (again.status, again.settings.club) == ("playing", CLUB)
    assert (again.settings.offline, again.settings.locked) == (False, False)
