from itertools import accumulate

import pytest

from hopstar_engine import new_game
from hopstar_engine.coach import Assessment
from hopstar_protocol.errors import Refusal
from hopstar_server.room import coaching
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
        coaching.require_reviewable(Table.playing(ann, ben).room)
    with pytest.raises(Refusal, match="no review"):
        coaching.require_reviewable(Table.playing(ann, ben, game="nim357").ask(ann, "resign").room)


def test_a_review_picks_the_longest_chain_and_the_three_costliest_moves():
    moves = ["m5-l5", "e1-e6", "o1-m5-k5", "e6-f6", "m9-l9"]
    moves += ["f6-g6", "l9-k9", "g6-h6", "k9-j9", "h6-i6"]
    states = list(accumulate(moves, coaching.replay, initial=new_game("diamond")))
    costs = [1, 0.1, 0, 0, 3, 0, 0.5, 0, 2, 0]
    judged = [
        Assessment((9, 9), cost, state.legal_moves()[0] if cost else None)
        for state, cost in zip(states, costs, strict=False)
    ]
    first, second = (coaching.review_seat(seat, states, judged) for seat in (0, 1))
    assert (first.longest, [lesson.ply for lesson in first.lessons]) == (2, [4, 8, 0])
    assert "-".join(first.lessons[0].path) == first.lessons[0].better
    assert (second.longest, second.lessons) == (None, ())
