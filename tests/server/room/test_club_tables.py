"""A club's tables, and where its children may go."""

from hopstar_server.room import admission, chat, opening
from tests.support.table import CLUB, Table, ann, ben, cho, dai, member, reason_of, with_rights

teacher = member(ann, organiser=True)
pupil, classmate = (member(one, card=CLUB, sheltered=True) for one in (ben, cho))


def test_a_sheltered_childs_table_is_the_clubs_and_has_the_clubs_names():
    table = Table.playing(pupil, classmate._replace(name="King of the world"))
    assert table.room.settings.club == CLUB
    assert [seat.name for seat in table.room.seats] == ["Ben 3-2", "Cho 3-2"]


def test_only_members_see_or_open_a_clubs_table():
    table = Table.create(pupil, "me", "open")
    assert reason_of(admission.require_entry, table.room, dai) == "members_only"
    assert table.refusal(dai, "join") == "not_allowed members_only"
    assert reason_of(lambda: Table.create(dai, "me", "open", club=CLUB)) == "members_only"


def test_a_clubs_table_is_never_public():
    assert reason_of(lambda: Table.create(teacher, "open", "open", club=CLUB, public=True))
    table = Table.create(pupil, "me", "open")
    assert table.refusal(pupil, "configure", public=True) == "not_allowed club_table"


def test_a_sheltered_child_cannot_go_to_another_table_but_may_finish_a_game():
    table = Table.create(dai, "me", "open")
    assert reason_of(admission.require_entry, table.room, pupil) == "sheltered"
    table.ask(member(ben, card=CLUB), "join")
    assert table.ask(pupil, "join").move(dai).move(pupil).ply == 2


def test_the_name_on_a_card_never_leaves_the_club():
    roaming = member(ben, card=CLUB)
    assert Table.create(roaming._replace(name="Ben 3-2"), "me", "open").room.seats[0].name is None
    assert Table.create(roaming._replace(name="Bee"), "me", "open").room.seats[0].name == "Bee"


def test_a_teacher_who_is_away_keeps_her_table():
    table = Table.create(teacher, "open", "open", club=CLUB).ask(pupil, "join").disconnect(teacher)
    assert table.wait(seconds=600).room.host == "ann"
    assert table.refusal(pupil, "start") == "not_allowed not_host"


def test_an_organiser_steps_in_at_a_pupils_table_and_the_pupil_cannot_undo_it():
    table = Table.playing(pupil, classmate).ask(pupil, "configure", locked=True)
    assert reason_of(admission.require_entry, table.room, teacher) is None
    table.ask(teacher, "configure", chat="off")
    assert table.refusal(pupil, "configure", chat="text") == "not_allowed not_host"


def test_a_pupil_cannot_remove_an_organiser():
    table = Table.playing(pupil, classmate).ask(pupil, "remove", player="ann")
    assert table.say(teacher, "I am still here").organiser


def test_an_organiser_ends_a_game_as_it_stands():
    table = Table.playing(pupil, classmate, clock={"total_ms": 60_000}).move(pupil)
    assert table.refusal(pupil, "adjudicate") == "not_allowed not_organiser"
    assert table.ask(teacher, "adjudicate").result == ((1, 2), "adjudicated")
    assert table.room.clocks.since is None


def test_players_hear_an_organiser_even_with_chat_off():
    table = Table.playing(pupil, classmate, chat="off")
    line = table.say(teacher, "Five minutes left")
    assert chat.hears(table.room, member(ben, chat="off", card=CLUB), line)


def test_the_clubs_rule_on_chat_caps_the_tables_also_in_mid_game():
    strict = member(ben, chat="phrases", card=CLUB, sheltered=True)
    table = Table.create(strict, "me", "open", chat="text")
    assert table.room.settings.chat == "phrases"
    assert table.refusal(strict, "configure", chat="text") == "not_allowed club_chat"
    assert reason_of(Table.playing(pupil, classmate).say, strict, "hi") == "phrases_only"


def test_a_clubs_text_is_screened():
    assert reason_of(Table.playing(pupil, classmate).say, pupil, "死ね") == "abuse"


def test_the_clubs_rule_follows_its_cards_to_other_tables():
    strict, free = (member(ben, chat=mode, card=CLUB) for mode in ("phrases", "text"))
    table = Table.playing(dai, free)
    assert reason_of(table.say, strict, "hi") == "phrases_only"
    assert reason_of(table.say, free, "090-1234-5678") == "contact"
    said = [table.say(dai, text) for text in (None, "hi", "call 090-1234-5678")]
    assert [chat.hears(table.room, strict, line) for line in said] == [True, False, False]
    assert [chat.hears(table.room, free, line) for line in said] == [True, True, False]


def test_nobody_hears_a_player_whom_they_have_blocked():
    table = Table.playing(ann, ben)
    assert not chat.hears(table.room, with_rights(ann, blocked=("ben",)), table.say(ben))


def test_somebody_who_has_left_the_club_keeps_their_games_but_cannot_play_again():
    table = Table.playing(pupil, classmate).ask(pupil, "resign")
    assert reason_of(admission.require_entry, table.room, cho) is None
    assert reason_of(opening.for_rematch, table.room, cho) == "members_only"
