from dataclasses import replace
from itertools import permutations

import pytest

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.record import read_record, write_record
from hopstar_server.room import places
from tests.engine.diamond.boards import arrange, goal
from tests.engine.record.games import played, record_of, refusal

MATE = record_of(new_game("frontier"), ["f2f3", "e7e5", "g2g4", "d8h4"])
BY_THE_RULES = ["finished", "stalled", "last_coin", "checkmate", "stalemate", "repetition"]
BY_THE_RULES += ["fifty_moves", "bare_kings"]


@pytest.mark.parametrize("game", ["diamond", "nim357", "frontier"])
@pytest.mark.parametrize("reason", BY_THE_RULES)
def test_an_ending_by_the_rules_is_refused_while_the_game_goes_on(game, reason):
    error = refusal(write_record(replace(played(game, 1), reason=reason)))
    assert (error.reason, error.line) == ("bad_result", 10)
    assert "the game goes on" in str(error)


@pytest.mark.parametrize("reason", ["stalemate", "finished", "resigned", "timeout", "agreed"])
def test_a_game_that_the_rules_ended_has_no_other_reason(reason):
    assert "with 'checkmate'" in str(refusal(write_record(replace(MATE, reason=reason))))


@pytest.mark.parametrize("reason", ["resigned", "timeout", "agreed", "settled", "a_later_word"])
@pytest.mark.parametrize("result", [(1, 2), (2, 1), (1, 1)])
def test_what_the_table_decided_opens_even_if_a_bare_king_won(reason, result):
    first = new_game("frontier", position="4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1")
    record = record_of(first, [], places=result, reason=reason)
    assert read_record(write_record(record)) == record


def test_a_position_that_had_ended_may_have_any_reason():
    record = record_of(new_game("nim357", position="0/0/0 -"), [], reason="last_coin")
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("score", ["{}", '[Result "{}"]'])
def test_a_score_gives_the_places_and_must_agree_with_the_rest(score):
    bare = write_record(replace(MATE, places=None, reason=None))
    assert read_record(bare + score.format("0-1")).places == (2, 1)
    assert "moves end the game" in str(refusal(bare + score.format("1/2-1/2")))
    going = write_record(played("frontier", 2))
    assert read_record(going + score.format("½–½")).places == (1, 1)
    assert read_record(going + score.format("*")).places is None
    assert "contradicts" in str(refusal(going + score.format("1-0") + '\n[Places "2 1"]'))


def test_three_seats_may_stop_early_once_one_has_finished():
    first = arrange({"A": "a1", "a": goal(but="a1 e5", players=3) + " f4"}, players=3)
    record = record_of(first, ["f4~e5"], places=(1, 3, 2), reason="finished")
    assert read_record(write_record(record)) == record
    assert refusal(write_record(replace(record, places=(2, 1, 3)))).reason == "bad_result"
    assert refusal(write_record(replace(record, moves=()))).reason == "bad_result"


def test_four_seats_have_exactly_the_places_that_resignations_can_explain():
    first = last = new_game("diamond", {"board": "small", "camp": "tip", "players": 4})
    moves = []
    while last.turn is not None:
        moves.append(choose_move(last, "normal", seed=1))
        last = last.play(moves[-1])
    possible = {
        places.final(last, out) for count in range(3) for out in permutations(range(4), count)
    }
    game = record_of(first, moves)
    for claimed in [*permutations((1, 2, 3, 4)), (1, 1, 1, 1)]:
        record = replace(game, places=claimed)
        if claimed in possible:
            assert read_record(write_record(record)) == record
        else:
            assert refusal(write_record(record)).reason == "bad_result"
