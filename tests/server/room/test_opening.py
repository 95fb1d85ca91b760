import pytest

from hopstar_engine import new_game
from hopstar_protocol.errors import Refusal
from hopstar_server.room import opening, seating
from tests.support.table import Table, ann, ben, cho


def kinds(table):
    return [seat.kind for seat in table.room.seats]


def test_play_starts_when_no_seat_is_open():
    assert Table.create(ann, "me", "cpu:easy").room.status == "playing"
    table = Table.create(ann, "me", "open", "cpu:strong")
    assert (table.room.status, table.room.turn) == ("waiting", None)
    assert table.ask(ben, "join").room.turn == 0


def test_the_traditional_colours_are_the_default_and_others_may_be_chosen():
    colours = [seat.color for seat in Table.create(ann, "me", "me", "me").room.seats]
    assert colours == ["red", "yellow", "green"]
    table = Table.create(ann, "me", "open", colors=["blue", "red"]).ask(ben, "join")
    assert table.seat_of(ben).color == "red"


def test_any_seat_may_start_by_choice_or_by_lot():
    assert Table.create(ann, "me", "me", "me", options={"first": 2}).room.turn == 2
    drawn = [Table.create(ann, *["me"] * 3, random_first=True, luck=n).room.turn for n in range(3)]
    assert drawn == [0, 1, 2]


@pytest.mark.parametrize(
    ("seats", "fields", "named"),
    [
        (["me", "you"], {}, "`seats`"),
        (["me", "cpu:wizard"], {}, "wizard"),
        (["me", "cpu"], {}, "easy, normal"),
        (["me", "me"], {"options": {"players": 3}}, "`options.players`"),
        (["me"], {"options": {"players": True}}, "players"),
        (["me"] * 5, {}, "players"),
        (["me", "me"], {"options": {"preset": "giant"}}, "giant"),
        (["me", "me"], {"colors": ["red", "red"]}, "`colors`"),
        (["me", "me"], {"colors": ["red"]}, "`colors`"),
        (["me", "me"], {"game": "go"}, "go"),
        (["me", "me"], {"position": "nonsense"}, "osition"),
        (["me", "me"], {"position": new_game("diamond").settle().position}, "has ended"),
        (["me", "me"], {"clock": {}}, "per_move_ms"),
    ],
)
def test_a_room_that_cannot_be_is_refused_with_the_cause(seats, fields, named):
    with pytest.raises(Refusal, match=named) as refused:
        Table.create(ann, *seats, **fields)
    assert refused.value.code == "bad_request"


def test_a_rematch_keeps_the_table_and_the_next_seat_starts():
    clock = {"total_ms": 60_000}
    over = Table.playing(ann, ben, "cpu:strong", clock=clock).ask(ann, "resign").ask(ben, "resign")
    again = Table(opening.for_rematch(over.room, ben))
    assert again.refusal(cho, "join") == "room_full no_free_seat"
    again.ask(ben, "join").ask(ann, "join")
    assert kinds(again) == ["person", "person", "cpu"]
    assert [seat.name or seat.level for seat in again.room.seats] == ["Ann", "Ben", "strong"]
    assert (again.room.turn, again.room.settings) == (1, over.room.settings)


def test_in_a_rematch_from_a_set_position_the_people_change_sides():
    position = new_game("diamond").play("n1-l6").position
    over = Table.playing(ann, ben, position=position).ask(ann, "resign")
    again = Table(opening.for_rematch(over.room, ann)).ask(ann, "join").ask(ben, "join")
    assert again.room.last.position == position
    assert again.room.seats[again.room.turn].name == "Ann"


def test_a_seat_kept_for_a_rematch_can_be_declined():
    over = Table.playing(ann, ben).ask(ann, "resign")
    again = Table(opening.for_rematch(over.room, ann)).ask(ann, "join").ask(ben, "leave")
    assert again.ask(cho, "join").room.status == "playing"


def test_only_a_player_of_an_ended_game_may_ask_for_a_rematch():
    table = Table.playing(ann, ben)
    with pytest.raises(Refusal, match="not ended"):
        opening.for_rematch(table.room, ann)
    with pytest.raises(Refusal, match="no seat"):
        opening.for_rematch(table.ask(ann, "resign").room, cho)


def test_a_rematch_keeps_its_host_and_keeps_out_those_who_were_removed():
    over = Table.create(ann, "me", "open", "open").ask(cho, "join")
    over.ask(ann, "assign", seat=1, to="cpu:easy").ask(ben, "join")
    again = Table(opening.for_rematch(over.ask(ann, "resign").ask(ben, "resign").room, ben))
    assert again.room.host == over.room.host
    assert again.ask(ann, "leave").refusal(cho, "join") == "not_allowed removed"
    guest_first = opening.for_rematch(Table.playing(ann, ben).ask(ben, "resign").room, ben)
    assert Table(guest_first).ask(ben, "join").refusal(ben, "start") == "not_allowed not_host"


def matched(players):
    table = Table(opening.for_match(ann, new_game("diamond", {"players": players}), 1_000_000))
    return table.ask(ann, "join")


def test_cpus_fill_a_quick_match_after_fifteen_seconds():
    table = matched(3).wait(seconds=10)
    assert seating.takes_match(table.room, "ben", table.env)
    assert table.ask(ben, "join").wait(seconds=4.9).room.status == "waiting"
    assert kinds(table.wait(seconds=0.1)) == ["person", "person", "cpu"]
    assert (table.room.status, table.room.settings.chat) == ("playing", "phrases")


def test_a_quick_match_that_everybody_left_never_starts():
    assert matched(2).ask(ann, "leave").wait(seconds=60).room.status == "waiting"


def test_a_quick_match_that_somebody_has_gone_from_takes_no_more_and_gives_their_seat_away():
    table = matched(3).ask(ben, "join").disconnect(ann).wait(seconds=2)
    assert not seating.takes_match(table.room, "cho", table.env)
    assert seating.takes_match(table.room, "ann", table.env)
    assert (kinds(table.wait(seconds=13)), table.room.host) == (["cpu", "person", "cpu"], "ben")


def test_the_host_of_a_quick_match_is_at_the_table_and_has_no_say_over_strangers():
    table = matched(3).ask(ann, "leave").ask(ben, "join").ask(cho, "join")
    assert table.refusal(ben, "configure", chat="text") == "not_allowed matched"
    assert table.refusal(ben, "assign", seat=1, to="open") == "not_allowed matched"
    assert table.ask(ben, "start").room.status == "playing"


def test_a_stranger_who_never_moves_does_not_hold_a_quick_match():
    assert matched(2).ask(ben, "join").wait(seconds=121).ply == 1
