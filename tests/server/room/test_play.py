import pytest
from msgspec.structs import replace

from hopstar_engine import new_game
from hopstar_protocol.errors import Refusal
from hopstar_server.room import events, recording, views
from tests.support.table import Table, ann, ben, cho, dai

SMALL = {"preset": "ten"}


def race(table, hurrying, until):
    """Those who hurry play well, and the others step there and back."""
    people = {person.player: person for person in (ann, ben, cho)}
    last = {}
    while not until(table):
        person = people.get(table.room.seats[table.room.turn].player)
        if table.room.seats[table.room.turn].kind == "cpu":
            table.wait(seconds=0.9)
        elif person in hurrying:
            table.move(person)
        else:
            legal = table.room.game().legal_moves()
            back = "-".join(reversed(last.get(person, "").split("-")))
            last[person] = back if back in legal else legal[0]
            table.move(person, last[person])
    return table


def test_each_way_to_move_wrongly_has_its_own_refusal():
    waiting = Table.create(ann, "me", "open")
    assert waiting.refusal(ann, "move", ply=0, move="n1-l6") == "not_your_turn"
    table = waiting.ask(ben, "join")
    assert table.refusal(dai, "move", ply=0, move="n1-l6") == "not_allowed not_seated"
    assert table.refusal(ben, "move", ply=0, move="e4-e6") == "not_your_turn"
    assert table.refusal(ann, "move", ply=1, move="n1-l6") == "stale"
    assert table.refusal(ann, "move", ply=0, move="banana") == "illegal_move malformed"
    assert table.ask(ben, "resign").refusal(ann, "move", ply=0, move="n1-l6") == "not_your_turn"


def test_an_illegal_chain_names_the_hop_that_fails():
    with pytest.raises(Refusal) as refused:
        Table.playing(ann, ben).move(ann, "n1-l6-j6")
    assert (refused.value.reason, refused.value.hop) == ("nothing_to_hop", 2)


def test_one_device_moves_for_all_its_seats():
    assert Table.create(ann, "me", "me", "me").move(ann).move(ann).move(ann).room.turn == 0


def test_a_cpu_takes_at_least_the_rooms_pace():
    table = Table.playing(ann, "cpu:easy", cpu_pace_ms=2000).move(ann)
    assert table.wait(seconds=1.9).ply == 1
    assert table.wait(seconds=0.1).ply == 2


def test_with_three_players_the_game_goes_on_for_second_place():
    table = race(
        Table.playing(ann, ben, cho, options=SMALL), [ben], lambda t: any(t.room.last.finished)
    )
    assert (table.room.status, table.room.last.finished) == ("playing", (None, 1, None))
    assert table.refusal(ben, "resign") == "not_allowed seat_is_out"
    assert race(table, [cho], lambda t: t.result).result == ((3, 1, 2), "finished")


def one_move_from_first_place():
    table = Table.playing(ann, ben, cho, options=SMALL)
    race(table, [ann], lambda t: any(t.room.last.finished))
    _, frames = recording.of_log(table.log)
    return frames[-2].position, frames[-1].move


def test_when_only_cpus_are_left_the_game_is_settled_at_once():
    position, winning = one_move_from_first_place()
    table = Table.playing(ann, "cpu:easy", "cpu:easy", options=SMALL, position=position)
    places, reason = table.move(ann, winning).result
    moved = table.log[-2][0]
    assert (places[0], reason, moved.turn) == (1, "settled", None)
    assert (places[1] < places[2]) == (moved.facts["distances"][1] < moved.facts["distances"][2])


def test_a_room_of_cpus_alone_plays_to_the_end():
    table = Table.create(ann, *["cpu:normal"] * 3, options=SMALL, cpu_pace_ms=0).wait(seconds=1)
    assert (sorted(table.result[0]), table.result[1]) == ([1, 2, 3], "finished")


def test_resigning_ends_a_game_of_two_whoever_is_to_move():
    assert Table.playing(ann, ben).ask(ben, "resign").result == ((1, 2), "resigned")
    assert Table.playing(ann, ben).move(ann).ask(ann, "resign").result == ((2, 1), "resigned")
    assert Table.playing(ann).ask(ann, "resign").result == ((1,), "resigned")


def test_with_more_seats_a_cpu_plays_on_for_the_resigner_who_takes_the_last_free_place():
    table = Table.playing(ann, ben, cho).ask(ann, "resign")
    assert (table.seat_of(ann).kind, table.room.last.finished) == ("cpu", (3, None, None))
    assert table.refusal(ann, "move", ply=0, move="n1-l6") == "not_your_turn"
    assert table.wait(seconds=1).room.turn == 1
    assert table.ask(cho, "resign").result == ((3, 1, 2), "resigned")


def test_a_resigner_stays_last_even_if_the_cpu_finishes_first_for_them():
    position, _ = one_move_from_first_place()
    table = Table.playing(ann, ben, cho, options=SMALL, position=position).ask(ann, "resign")
    race(table, [], lambda t: t.room.game().finished[0])
    assert (table.room.status, table.room.last.finished) == ("playing", (3, None, None))
    assert race(table, [cho], lambda t: t.result).result == ((3, 2, 1), "finished")


def test_the_game_ends_when_one_seat_has_neither_finished_nor_resigned():
    position, winning = one_move_from_first_place()
    table = Table.playing(ann, ben, cho, options=SMALL, position=position).ask(ben, "resign")
    assert table.move(ann, winning).result == ((1, 3, 2), "finished")


def test_the_last_person_to_resign_leaves_no_cpus_playing_on():
    table = Table.playing(ann, "cpu:easy", "cpu:easy").ask(ann, "resign")
    assert table.result == ((3, 1, 1), "resigned")


def test_on_a_shared_device_the_next_seat_to_move_resigns_unless_one_is_named():
    table = Table.create(ann, "me", "open", "me").ask(ben, "join").move(ann)
    assert table.refusal(ann, "resign", seat=1) == "not_allowed not_seated"
    assert table.ask(ann, "resign").room.resigned == (2,)
    assert table.room.host == "ann"
    assert table.ask(ann, "resign", seat=0).result == ((2, 1, 3), "resigned")


def test_a_game_that_goes_nowhere_ends_as_stalled():
    assert race(Table.playing(ann, ben), [], lambda t: t.result).result[1] == "stalled"


def test_a_game_played_under_other_rules_stands_and_goes_on():
    table = Table.playing(ann, ben)
    position = new_game("diamond").play("n1-l6").position
    old = events.Moved(0, 0, "n1-a1-l6", ("n1", "a1", "l6"), position, 1, (None, None), {})
    assert views.snapshot("ROOM", "", table.record([old]).room).moves == ("n1-a1-l6",)
    assert table.move(ben).move(ann).ply == 3


def test_applying_an_event_leaves_the_earlier_room_as_it_was():
    table = Table.playing(ann, ben).move(ann)
    before, copy = table.room, replace(table.room)
    table.move(ben).move(ann).ask(ben, "resign")
    assert before == copy
    assert before.game().position == before.last.position
