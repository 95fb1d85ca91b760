from hopstar_server.room import seating
from hopstar_server.room.environment import Person
from tests.support.table import Table, ann, ben, cho, dai


def test_a_newcomer_takes_the_first_open_seat_or_the_one_they_choose():
    table = Table.create(ann, "open", "me", "open").ask(ben, "join", seat=2).ask(cho, "join")
    assert [seat.name for seat in table.room.seats] == ["Cho", "Ann", "Ben"]
    assert table.refusal(dai, "join") == "room_full no_free_seat"


def test_a_seat_that_is_taken_or_not_there_is_refused():
    table = Table.create(ann, "me", "open")
    assert table.refusal(ben, "join", seat=0) == "room_full no_free_seat"
    assert table.refusal(ben, "join", seat=2) == "bad_request"


def test_returning_to_a_seat_changes_nothing_but_its_name():
    table = Table.playing(ann, ben)
    seq = table.room.seq
    assert table.ask(ben, "join").ask(Person("ben"), "join").room.seq == seq
    assert table.ask(Person("ben", "ベン"), "join").seat_of(ben).name == "ベン"


def test_a_bot_is_labelled():
    assert Table.playing(ann, Person("ben", "Ben", bot=True)).seat_of(ben).bot


def test_a_seat_can_be_given_up_only_before_the_start():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join").ask(ben, "leave")
    assert table.refusal(ben, "leave") == "not_allowed not_seated"
    assert table.ask(ben, "join").ask(cho, "join").refusal(ben, "leave") == (
        "not_allowed already_started"
    )


def test_only_the_host_starts_assigns_and_configures():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join")
    assert table.refusal(ben, "start") == "not_allowed not_host"
    assert table.refusal(ben, "assign", seat=2, to="cpu:easy") == "not_allowed not_host"
    assert table.refusal(ben, "configure", public=True) == "not_allowed not_host"
    assert table.ask(ann, "start").room.seats[2].level == "normal"
    assert table.refusal(ann, "start") == "not_allowed already_started"


def test_the_host_gives_each_open_seat_a_level_of_its_own():
    table = Table.create(ann, "me", "open", "open").ask(ann, "assign", seat=1, to="cpu:easy")
    assert table.room.status == "waiting"
    table.ask(ann, "assign", seat=2, to="cpu:strong")
    assert [seat.level for seat in table.room.seats] == [None, "easy", "strong"]
    assert table.room.status == "playing"


def test_someone_removed_by_the_host_cannot_sit_down_again():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join")
    table.ask(ann, "assign", seat=1, to="open")
    assert table.refusal(ben, "join") == "not_allowed removed"
    assert table.ask(cho, "join").room.seats[1].name == "Cho"


def test_nobody_is_removed_once_the_game_has_started():
    assert Table.playing(ann, ben).refusal(ann, "assign", seat=1, to="cpu:easy") == (
        "not_allowed seat_in_use"
    )


def test_a_cpu_plays_on_in_an_offered_seat_until_a_latecomer_takes_it():
    table = Table.playing(ann, "cpu:easy")
    assert table.refusal(ben, "join") == "room_full no_free_seat"
    assert table.ask(ann, "assign", seat=1, to="open").move(ann).wait(seconds=1).ply == 2
    assert table.ask(ben, "join").move(ann).wait(seconds=10).ply == 3
    assert table.move(ben).ply == 4


def test_the_host_can_take_an_offer_of_a_seat_back():
    table = Table.playing(ann, "cpu:easy").ask(ann, "assign", seat=1, to="open")
    table.ask(ann, "assign", seat=1, to="cpu:strong")
    assert table.refusal(ben, "join") == "room_full no_free_seat"


def test_when_the_host_leaves_a_player_who_is_present_becomes_host():
    table = Table.create(ann, "me", "open", "open", "open", options={"camp": "tip"})
    table.ask(ben, "join").ask(cho, "join").disconnect(ben)
    assert table.ask(ann, "leave").room.host == "cho"


def test_a_host_who_resigns_or_stays_away_for_a_minute_is_replaced():
    assert Table.playing(ann, ben, cho).ask(ann, "resign").room.host == "ben"
    table = Table.create(ann, "me", "open", "open").ask(ben, "join").disconnect(ann)
    assert table.wait(seconds=59).room.host == "ann"
    assert table.wait(seconds=1).room.host == "ben"


def test_an_absent_host_stays_host_while_nobody_else_is_there():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join").disconnect(ann)
    assert table.disconnect(ben).wait(seconds=600).room.host == "ann"


def test_a_key_moves_all_of_a_players_seats_and_works_once():
    table = Table.create(ann, "me", "me", "cpu:easy")
    table.record(seating.issue_key(table.room, "ann", "secret"))
    assert table.refusal(dai, "join", key="guess") == "not_allowed bad_key"
    table.ask(dai, "join", key="secret")
    assert (table.room.seats_of("dai"), table.room.host) == ([0, 1], "dai")
    assert table.seat_of(dai).name == "Ann"
    assert table.refusal(ann, "resign") == "not_allowed not_seated"
    assert table.refusal(cho, "join", key="secret") == "not_allowed bad_key"


def test_a_newer_key_replaces_the_older():
    table = Table.playing(ann, ben)
    table.record(seating.issue_key(table.room, "ben", "old"))
    table.record(seating.issue_key(table.room, "ben", "new"))
    assert table.refusal(dai, "join", key="old") == "not_allowed bad_key"
    assert table.ask(dai, "join", key="new").room.seats_of("dai") == [1]


def test_a_key_dies_with_its_seat():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join")
    table.record(seating.issue_key(table.room, "ben", "secret")).ask(ben, "leave").ask(ben, "join")
    assert table.refusal(dai, "join", key="secret") == "not_allowed bad_key"


def test_making_a_room_public_limits_chat_to_phrases_unless_the_host_says_otherwise():
    assert Table.create(ann, "me", "open").room.settings.chat == "text"
    assert Table.create(ann, "me", "open", public=True).room.settings.chat == "phrases"
    table = Table.create(ann, "me", "open").ask(ann, "configure", public=True)
    assert table.room.settings.chat == "phrases"
    assert table.ask(ann, "configure", chat="text").room.settings.chat == "text"


def test_a_key_does_not_let_someone_who_was_removed_back_in():
    table = Table.create(ann, "me", "open", "open").ask(ben, "join")
    table.ask(ann, "assign", seat=1, to="open").ask(cho, "join")
    table.record(seating.issue_key(table.room, "cho", "secret"))
    assert table.refusal(ben, "join", key="secret") == "not_allowed removed"
