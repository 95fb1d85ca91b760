"""Removing people, locking a table, and who may do that."""

import pytest

from hopstar_server.room import admission, erasing, moderation, opening, seating, views
from hopstar_server.screening import Screen
from tests.support.table import Table, ann, ben, cho, dai, reason_of, with_rights

CLOCK = {"total_ms": 300_000}


def entry(table, person):
    return reason_of(admission.require_entry, table.room, person)


def test_a_cpu_takes_the_seat_of_a_player_removed_in_play():
    table = Table.playing(ann, ben, clock=CLOCK).move(ann).ask(ann, "remove", player="ben")
    assert (table.room.seats[1].kind, table.room.seats[1].player) == ("cpu", None)
    assert table.room.clocks.since is None
    assert table.wait(seconds=1).ply == 2
    assert entry(table, ben) == "removed"
    assert table.refusal(ben, "join") == "not_allowed removed"


def test_removing_a_player_before_the_start_opens_their_seat():
    table = (
        Table.create(ann, "me", "open", "open").ask(ben, "join").ask(ann, "remove", player="ben")
    )
    assert [seat.kind for seat in table.room.seats] == ["person", "open", "open"]


def test_a_removed_players_offer_goes_with_them():
    table = Table.playing(ann, ben).ask(ben, "propose", kind="draw")
    assert table.ask(ann, "remove", player="ben").room.offer is None


def test_removing_a_spectator_changes_no_seat():
    table = Table.playing(ann, ben)
    seats = table.room.seats
    assert table.ask(ann, "remove", player="cho").room.seats == seats
    assert (entry(table, cho), entry(table, dai)) == ("removed", None)


def test_a_removed_device_stays_out_after_it_is_linked_to_another_player():
    table = Table.playing(ann, ben).ask(ann, "remove", player="cho")
    assert entry(table, dai._replace(former=("cho",))) == "removed"


def test_somebody_removed_after_the_game_keeps_it_but_cannot_speak_or_play_again():
    table = Table.playing(ann, ben).ask(ben, "resign").ask(ann, "remove", player="ben")
    assert (entry(table, ben), reason_of(table.say, ben)) == (None, "removed")
    assert reason_of(opening.for_rematch, table.room, ben) == "removed"
    rematch = Table(opening.for_rematch(table.room, ann))
    assert {seat.player for seat in rematch.room.seats} == {"ann", None}
    assert entry(rematch, ben) == "removed"


def test_only_the_host_removes_and_never_themselves():
    table = Table.playing(ann, ben)
    assert table.refusal(ben, "remove", player="ann") == "not_allowed not_host"
    assert table.refusal(ann, "remove", player="ann") == "bad_request"


def test_the_first_at_a_quick_match_cannot_remove_an_opponent():
    table = Table(opening.for_match(ann, Table.playing(ann, ben).room.start(), 1_000_000))
    table.ask(ann, "join").ask(ben, "join")
    assert table.refusal(ann, "remove", player="ben") == "not_allowed matched"
    assert table.refusal(ann, "configure", locked=True) == "not_allowed matched"


def test_the_list_of_the_removed_has_a_limit():
    table = Table.playing(ann, ben)
    for number in range(200):
        table.ask(ann, "remove", player=f"p{number}")
    assert table.refusal(ann, "remove", player="cho") == "not_allowed too_many_removed"


def test_a_locked_table_lets_in_only_those_who_were_there():
    table = Table.create(ann, "me", "open", "open", public=True).ask(ben, "join")
    table.spectators.append("cho")
    table.ask(ann, "configure", locked=True)
    assert [entry(table, one) for one in (ann, ben, cho, dai)] == [None, None, None, "locked"]
    assert table.refusal(dai, "join") == "not_allowed locked"
    assert views.listing("ROOM", table.room, 0) is None
    assert table.ask(ann, "configure", locked=False).ask(dai, "join").room.status == "playing"


def test_a_seat_at_a_locked_table_can_move_to_another_device():
    table = Table.playing(ann, ben).ask(ann, "configure", locked=True)
    table.record(seating.issue_key(table.room, "ben", "secret"))
    assert table.refusal(cho, "join", key="guess") == "not_allowed bad_key"
    assert table.ask(cho, "join", key="secret").room.seats[1].player == "cho"


def test_a_rematch_stays_locked():
    table = Table.playing(ann, ben)
    table.spectators.append("cho")
    table.ask(ann, "configure", locked=True).ask(ben, "resign")
    rematch = Table(opening.for_rematch(table.room, ben))
    assert (entry(rematch, cho), entry(rematch, dai)) == (None, "locked")


def test_erasing_takes_a_person_off_the_doors_lists():
    table = Table.playing(ann, ben)
    table.spectators.append("cho")
    table.ask(ann, "configure", locked=True).ask(ann, "remove", player="dai")
    log = [event for event, _ in table.log]
    assert erasing.mentioned(log) == {"ann", "ben", "cho", "dai"}
    blanked = erasing.blank_out(log, {"cho", "dai"})
    assert erasing.mentioned(blanked) == {"ann", "ben", "erased-1", "erased-2"}


def test_chat_can_be_switched_off_and_stays_off_in_public():
    table = Table.playing(ann, ben).ask(ann, "configure", chat="off")
    table.ask(ann, "configure", public=True)
    assert [reason_of(table.say, ann, text) for text in (None, "hi")] == ["chat_off"] * 2


@pytest.mark.parametrize(("text", "reason"), [("090-1234-5678", "contact"), ("死ね", "abuse")])
def test_text_is_screened_among_strangers_and_not_among_friends(text, reason):
    assert reason_of(Table.playing(ann, ben, public=True, chat="text").say, ben, text) == reason
    assert Table.playing(ann, ben).say(ben, text).text == text


def test_a_number_cannot_be_given_a_few_digits_to_a_line():
    table = Table.playing(ann, ben, public=True, chat="text")
    table.say(ben, "090")
    table.say(ann, "what?")
    table.say(ben, "1234")
    assert reason_of(table.say, ben, "5678") == "contact"
    assert table.say(ben, "sorry").text == "sorry"


def test_an_obscene_name_is_not_listed():
    table = Table.create(ann._replace(name="F u c k"), "me", "open", public=True)
    assert views.listing("ROOM", table.room, 0).seats[0].name is None


def test_the_operators_words_hide_a_name_when_the_table_is_made_public(monkeypatch):
    table = Table.playing(ann, ben._replace(name="Ｚｏｒｂｌａｔ"))
    env = table.env.__class__(table.now, {}, screen=Screen(["zorblat"]))
    monkeypatch.setattr(Table, "env", env)
    table.ask(ann, "configure", public=True)
    assert [seat.name for seat in table.room.seats] == ["Ann", None]


@pytest.mark.parametrize("side", ["blocked", "blocked_by"])
def test_people_with_a_block_between_them_do_not_sit_together(side):
    wary = with_rights(ben, **{side: ("ann",)})
    assert Table.create(ann, "me", "open").refusal(wary, "join") == "not_allowed not_available"
    ended = Table.playing(ann, ben).ask(ben, "resign")
    assert reason_of(opening.for_rematch, ended.room, wary) == "not_available"


def test_a_block_does_not_cost_a_seat_in_a_game_under_way():
    table = Table.playing(ann, ben).ask(with_rights(ben, blocked=("ann",)), "join")
    assert table.seat_of(ben).kind == "person"


@pytest.mark.parametrize("seats", [("me", "open"), ("me", "cpu:easy")])
def test_a_table_that_the_operator_closes_is_over_for_good(seats):
    table = Table.create(ann, *seats, public=True)
    table.record(moderation.close(table.room, table.env))
    assert table.result == ((1, 1), "closed")
    assert (entry(table, ann), entry(table, ben)) == (None, "closed")
    assert reason_of(table.say, ann) == "chat_off"
    assert table.refusal(ann, "configure", locked=False) == "not_allowed not_host"
    assert reason_of(opening.for_rematch, table.room, ann) == "closed"
    assert moderation.close(table.room, table.env) == []


def with_a_key_of_bens(table):
    return table.record(seating.issue_key(table.room, "ben", "secret"))


def test_a_removed_players_key_brings_no_new_token_into_a_locked_table():
    table = Table.playing(ann, ben).ask(ben, "resign").ask(ann, "configure", locked=True)
    with_a_key_of_bens(table.ask(ann, "remove", player="ben"))
    assert table.refusal(cho, "join", key="secret") == "not_allowed bad_key"


def test_no_key_opens_a_table_that_the_operator_has_closed():
    table = Table.playing(ann, ben)
    with_a_key_of_bens(table.record(moderation.close(table.room, table.env)))
    assert table.refusal(cho, "join", key="secret") == "not_allowed closed"


def test_a_key_seats_nobody_beside_somebody_who_has_blocked_them():
    table, blocked = (
        with_a_key_of_bens(Table.playing(ann, ben)),
        with_rights(cho, blocked_by=("ann",)),
    )
    assert table.refusal(blocked, "join", key="secret") == "not_allowed not_available"


def test_strangers_stay_screened_when_their_table_is_made_private():
    table = Table.playing(ann, ben, public=True).ask(ann, "configure", public=False, chat="text")
    assert reason_of(table.say, ann, "090-1234-5678") == "contact"
    assert table.ask(ann._replace(name="090-1234-5678"), "join").room.seats[0].name == "Ann"
    rematch = Table(opening.for_rematch(table.ask(ben, "resign").room, ann))
    assert reason_of(rematch.say, ann, "090-1234-5678") == "contact"
