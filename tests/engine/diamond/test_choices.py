import random

import pytest

from hopstar_engine import new_game
from hopstar_engine.diamond import movement, notation


@pytest.mark.parametrize("preset", ["standard", "ten", "kingless", "chinese"])
@pytest.mark.parametrize("players", [2, 3])
def test_the_moves_that_are_offered_are_the_paths_that_the_cpus_see(preset, players):
    state, chance = new_game("diamond", {"preset": preset, "players": players}), random.Random(1)
    for _ in range(60):
        board, seat = state.rules.board, state.rules.seats[state.turn]
        paths = [
            notation.write_move(board, path)
            for start in seat.pieces(state.cells)
            for path in movement.paths(board, seat, state.cells, start).values()
        ]
        assert [move for move in state.legal_moves() if notation.SWAP not in move] == paths
        state = state.play(chance.choice(paths))
