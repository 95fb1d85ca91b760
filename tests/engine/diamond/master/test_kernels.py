from random import Random

import numpy as np
import pytest

from hopstar_engine import new_game
from hopstar_engine.diamond.master import moving, network, search, tables, weights
from hopstar_engine.diamond.master.buffers import BUFFERS
from hopstar_engine.diamond.master.workspace import ANY_RETREAT, MOVE, PLY
from tests.engine.diamond.boards import any_options, arrange, goal, scattered
from tests.engine.diamond.spoilers import ends

pytestmark = pytest.mark.slow


def loaded(state):
    return BUFFERS.set_up(state, weights.for_playing(state.rules.setup))


def compiled_moves(state):
    work = loaded(state)
    return work["moves"][0, : moving.list_moves(work, 0, state.turn, ANY_RETREAT)].tolist()


def packed(state, move):
    board = state.rules.board
    return tables.pack(board, *(board.holes[name] for name in ends(move)))


def random_states(count):
    chance = Random(count)
    for _ in range(count):
        state = scattered(any_options(chance.choice), chance, chance.choice([1, 3, 8, 100]))
        if state.turn is not None:
            yield state


def with_intruders(state, chance):
    """The mover's goal is packed with a mix of everybody's pieces."""
    seat, cells = state.rules.seats[state.turn], list(state.cells)
    outside = [h for h in state.rules.board.names if cells[h] != "." and h not in seat.goal]
    chance.shuffle(outside)
    for hole in seat.goal:
        if cells[hole] == "." and outside:
            source = outside.pop()
            cells[hole], cells[source] = cells[source], "."
    return type(state)(state.rules, "".join(cells), state.standings, (), state.turn)


def test_the_compiled_moves_are_the_engines_with_kings_and_swaps():
    chance, swaps, kings_lines = Random(0), 0, 0
    for scatter in random_states(300):
        for state in (scatter, with_intruders(scatter, chance)):
            legal = state.legal_moves()
            assert sorted(compiled_moves(state)) == sorted(packed(state, move) for move in legal)
            board = state.rules.board
            for move in legal:
                swaps += "~" in move
                holes = [board.holes[name] for name in move.split("-") if "~" not in move]
                kings_lines += bool(holes) and len(board.between[holes[0]][holes[1]]) > 1
    assert swaps > 100
    assert kings_lines > 100


def test_a_move_carries_distances_and_estimates_along_as_if_worked_out_afresh():
    chance = Random(1)
    swap = arrange({"a": goal(but="e9") + " i5", "b": "e9"}, preset="kingless")
    for state in [swap, *random_states(60)]:
        move = "i5~e9" if state is swap else chance.choice(state.legal_moves())
        after, seats = state.play(move), len(state.rules.seats)
        work = loaded(state)
        network.refresh_sums(work)
        due = moving.next_turn(work, state.turn)
        network.estimate_after(work, 0, packed(state, move), due)
        foreseen = work["to_go"][:seats].copy()
        moving.exchange(work, packed(state, move))
        key = work["key"]
        assert tuple(work["distances"][:seats]) == after.standings.distances
        work = loaded(after)
        network.refresh_sums(work)
        network.estimate_all(work, 0, due)
        assert work["key"] == key
        np.testing.assert_allclose(foreseen, work["to_go"][:seats], atol=0.01)


def test_every_seat_of_a_symmetrical_table_sees_the_same_start():
    for options in ({}, {"players": 3}, {"preset": "chinese"}, {"camp": "tip", "players": 6}):
        state = new_game("diamond", options)
        work = loaded(state)
        network.refresh_sums(work)
        for seat in range(1, len(state.rules.seats)):
            np.testing.assert_allclose(work["sums"][0, seat], work["sums"][0, 0], atol=0.001)


@pytest.mark.parametrize("depth", [2, 3, 6])
def test_the_search_counts_a_finish_within_its_depth_exactly(depth):
    state = arrange({"a": goal(but="e5") + " g4"}, preset="kingless", players=1)
    work = loaded(state)
    work["table_keys"] = 0
    search.begin(work, 0)
    score = search.search(work, 0, 0, depth * PLY, -search.INFINITY, search.INFINITY, True)
    assert score == -2 * MOVE
    assert (work["cells"] == tables.encode(state.cells)).all()
