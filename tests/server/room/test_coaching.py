from dataclasses import replace
from itertools import accumulate

import pytest

from hopstar_engine import new_game
from hopstar_engine.coach import Assessment
from hopstar_engine.record import read_record, write_record
from hopstar_protocol.errors import Refusal
from hopstar_protocol.limits import REVIEWED_RECORD_MOVES
from hopstar_server.room import coaching, recording
from hopstar_server.room.events import Hinted
from tests.support.table import Table, ann, ben, cho


def refusal(table, person):
    with pytest.raises(Refusal) as refused:
        coaching.position_to_hint(table.room, person.player)
    return refused.value.reason or refused.value.code


def test_hints_are_on_against_cpus_and_in_the_puzzle():
    for table in (Table.playing(ann, "cpu:easy"), Table.playing(ann)):
        assert coaching.position_to_hint(table.room, "ann").turn == 0


def test_with_other_people_hints_need_the_rooms_leave():
    assert refusal(Table.create(ann, "me", "me"), ann) == "no_hints"
    table = Table.playing(ann, ben)
    assert refusal(table, ann) == "no_hints"
    assert coaching.position_to_hint(table.ask(ann, "configure", hints=True).room, "ann").turn == 0
    assert (refusal(table, ben), refusal(table, cho)) == ("not_your_turn", "not_seated")


def test_a_game_is_reviewed_only_after_its_end():
    with pytest.raises(Refusal, match="not ended"):
        coaching.game_to_review(Table.playing(ann, ben).room)
    with pytest.raises(Refusal, match="no review"):
        coaching.game_to_review(Table.playing(ann, ben, game="nim357").ask(ann, "resign").room)


MOVES = ("m5-l5", "e1-e6", "o1-m5-k5", "e6-f6", "m9-l9")
MOVES += ("f6-g6", "l9-k9", "g6-h6", "k9-j9", "h6-i6")
GAME = coaching.PlayedGame(new_game("diamond"), MOVES)
COSTS = [1, 0.1, 0, 0, 3, 0, 0.5, 0, 2, 0]


def review(game, costs, closer=None):
    """Each seat's review, if the coach finds these `costs`, and `closer` at a second look."""
    states = list(accumulate(game.moves, coaching.replay, initial=game.first))

    def verdict(ply, cost):
        return Assessment((9, 9), cost, states[ply].legal_moves()[0] if cost else None)

    plies = coaching.suspects(game, states, [verdict(*each) for each in enumerate(costs)])
    close = {ply: verdict(ply, (closer or {}).get(ply, costs[ply])) for ply in plies}
    return [coaching.review_seat(seat, game, states, close) for seat in range(game.seats)]


def faulted(seat):
    return [lesson.ply for lesson in seat.lessons]


def test_a_review_picks_the_longest_chain_and_the_three_costliest_moves():
    first, second = review(GAME, COSTS)
    assert (first.longest, faulted(first)) == (2, [4, 8, 0])
    assert "-".join(first.lessons[0].path) == first.lessons[0].better
    assert (second.longest, second.lessons) == (None, ())


def test_the_closer_look_decides_which_move_was_the_worst():
    first, _ = review(GAME, COSTS, closer={4: 0.1, 6: 2.5})
    assert [(lesson.ply, lesson.cost) for lesson in first.lessons] == [(6, 2.5), (8, 2), (0, 1)]


def test_a_player_gets_no_blame_and_no_praise_for_what_a_cpu_did_in_their_seat():
    first, _ = review(GAME._replace(covered=frozenset({2, 4})), COSTS)
    assert (first.longest, faulted(first)) == (None, [8, 0, 6])


def hint(table, move):
    given = Hinted(table.room.last.position, tuple(move.split("-")))
    return table.record(coaching.note_hint(table.room, given))


def play(table, *moves):
    for move in moves:
        table.move(ann, move)
    return table


def take_back(table, ply):
    while table.ply > ply:
        table.ask(ann, "propose", kind="takeback")
    return table


def test_a_hint_is_not_faulted_whichever_was_last_and_whatever_was_taken_back():
    table = hint(hint(Table.create(ann, "me", "me"), "m5-l5"), "m9-l9")
    take_back(play(table, "m6-l6", "e1-e6"), 0)
    # The same hole by another way is the same move.
    hint(play(table, *MOVES[:2]), "o1-m7-k5")
    play(table, *MOVES[2:]).ask(ann, "resign")
    game = coaching.game_to_review(table.room)
    # The move at ply 4 was a hint too, but in another position.
    assert faulted(review(game, [4, 0, 5, 0, 3, 0, 0.5, 0, 2, 0])[0]) == [4, 8, 6]

    text = write_record(recording.of_log(table.log)[0])
    assert "1. m5-l5 {hint}\n2. e1-e6\n3. o1-m5-k5 {hint}\n" in text
    imported = coaching.record_to_review(read_record(text))
    assert faulted(review(imported, [4, 0, 5, 0, 3, 0, 0.5, 0, 2, 0])[0]) == [4, 8, 6]


def test_a_lesson_tells_of_a_hint_that_was_not_followed():
    table = play(hint(Table.create(ann, "me", "me"), "m9-l9"), *MOVES[:2]).ask(ann, "resign")
    (lesson,) = review(coaching.game_to_review(table.room), [1, 0])[0].lessons
    assert lesson.hints == (("m9", "l9"),)


def test_a_hint_is_logged_once_and_only_where_a_review_will_need_it():
    table = hint(Table.playing(ann, "cpu:easy"), "m5-l5")
    ended = Table.playing(ann, "cpu:easy").ask(ann, "resign")
    for each in table, ended, Table.playing(ann, "cpu:easy", game="scorpion"):
        seq = each.room.seq
        assert hint(each, "m5-l5").room.seq == seq


def test_a_record_past_the_limit_is_refused():
    record = recording.of_log(Table.playing(ann, ben).log)[0]
    with pytest.raises(Refusal) as refused:
        coaching.record_to_review(replace(record, moves=("m5-l5",) * (REVIEWED_RECORD_MOVES + 1)))
    assert refused.value.reason == "too_long_to_review"
