from contextlib import suppress
from itertools import count, islice
from random import Random

import pytest

from hopstar_engine import InvalidSetup, new_game
from hopstar_engine.bots import choose_move, levels
from hopstar_engine.chess import movement
from hopstar_engine.chess.cpu import levels as chess_levels
from hopstar_engine.chess.cpu import mage_ending, mage_solver, search
from tests.engine.chess.positions import FLAT, GAMES, after, setup, wander

pytestmark = pytest.mark.slow

ARMIES = {
    "scorpion": "KQQRNPknp",
    "frontier": "KQFFNPkfbpp",
    "phoenix": "KQRHBPkhhpp",
    "dragonchess": "KMRPBkuwb",
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time that passes only when it is read, so that `master` plays alike on every machine."""
    ticks = count()

    def read():
        return next(ticks) / 50_000

    monkeypatch.setattr(search, "perf_counter", read)
    monkeypatch.setattr(chess_levels, "perf_counter", read)
    return read


def scattered(game, letters, seed):
    """Running games with these pieces on the first eight files, the hunted king at the edge."""
    chance, grid = Random(seed), new_game(game).board.tables.grid
    while True:
        pieces = []
        for letter in letters:
            level = "" if game in FLAT else chance.choice(grid.piece(grid.codes[letter]).levels)
            rank = 8 if letter == "k" else chance.randint(2, 7)
            pieces.append(f"{letter}{level}{chance.choice('abcdefgh')}{rank}")
        with suppress(InvalidSetup):
            state = setup(game, " ".join(pieces))
            if state.turn is not None and len({piece[1:] for piece in pieces}) == len(letters):
                yield state


def white_mates(board, moves):
    """By trying everything. A placing is not counted as one of the moves."""
    if board.side == 0 and not moves:
        return False
    spent = board.side == 0 and not board.placing
    outcomes = (white_mates(after, moves - spent) for _, after in movement.legal(board))
    if board.side == 0:
        return any(outcomes)
    return all(outcomes) and (movement.can_move(board) or board.in_check(1))


def play_out(state, seats, seconds, seed=0):
    plies = 0
    while state.turn is not None:
        state = state.play(choose_move(state, seats[state.turn], seconds, seed))
        plies += 1
    return state, plies


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [1, 2])
def test_master_finds_every_short_mate_in_a_seeded_set(game, moves):
    puzzles = (
        state
        for state in scattered(game, ARMIES[game], seed=moves)
        if not white_mates(state.board, moves - 1) and white_mates(state.board, moves)
    )
    for state in islice(puzzles, 10):
        move = choose_move(state, "master", seconds=0.5, seed=0)
        assert white_mates(state.play(move).board, moves - 1), state.position


@pytest.mark.parametrize("game", FLAT)
def test_master_mates_a_bare_king_with_a_queen(game):
    end, _ = play_out(setup(game, "Ka1 Qb1 ke5"), ["master", "master"], seconds=0.04)
    assert end.places == (1, 2)


def test_the_table_of_the_mage_s_ending_is_what_the_solver_finds():
    assert mage_ending.read_table() == mage_solver.solve()


@pytest.mark.parametrize("seat", [0, 1])
def test_master_mates_with_a_mage_from_the_longest_position_that_can_be_won(seat):
    grid, table = new_game("dragonchess").board.tables.grid, mage_ending.read_table()
    mage, kings = divmod(table.index(27), 288 * 288)
    squares = (mage_ending.quarter(grid)[mage], *divmod(kings, 288))
    pieces = zip("mkK" if seat else "MKk", squares, strict=True)
    state = setup("dragonchess", " ".join(p + grid.names[s] for p, s in pieces), turn=1 - seat)
    end, plies = play_out(state, ["master", "master"], seconds=0.001)
    assert (end.reason, end.finished[seat], plies) == ("checkmate", 1, 52)


@pytest.mark.parametrize("game", GAMES)
def test_master_beats_easy(game):
    end, _ = play_out(new_game(game), ["easy", "master"], seconds=0.02)
    assert end.places == (2, 1)


@pytest.mark.parametrize("game", GAMES)
def test_master_stops_when_its_time_is_up(game, clock):
    started = clock()
    choose_move(new_game(game), "master", seconds=0.1, seed=0)
    assert 0.09 <= clock() - started <= 0.1
    assert choose_move(new_game(game), "master", seconds=0) in new_game(game).legal_moves()


@pytest.mark.parametrize("game", GAMES)
def test_the_lower_levels_give_one_legal_move_for_a_seed_whatever_the_time(game):
    assert levels(game) == ("easy", "normal", "strong", "master")
    *_, (_, state) = wander(new_game(game), seed=4, plies=30)
    for level in levels(game)[:3]:
        move = choose_move(state, level, seconds=0, seed=5)
        assert move in state.legal_moves()
        assert choose_move(state, level, seconds=9, seed=5) == move


@pytest.mark.parametrize("level", ["normal", "strong", "master"])
def test_a_phoenix_is_placed_to_stop_a_mate(level):
    state = setup("phoenix", "Kh1 Pg2 Ph2 Hb1 rb8 ke8", turn=1).play("b8b1")
    assert state.play(choose_move(state, level, seconds=0.05, seed=0)).turn == 0


def test_master_repeats_when_it_is_losing_and_not_when_it_is_winning():
    start = setup("frontier", "Ka1 Qb2 Pa2 kh7 ph6")
    losing = after(start, "a1b1 h7g6 b1a1 g6h7 a1b1 h7g6 b1a1")
    assert losing.play(choose_move(losing, "master", 0.05, seed=0)).reason == "repetition"
    winning = after(
        setup("frontier", "Ka1 Qb2 Pa2 kh7 ph6", turn=1), "h7g6 a1b1 g6h7 b1a1 h7g6 a1b1 g6h7"
    )
    assert winning.play("b1a1").reason == "repetition"
    assert winning.play(choose_move(winning, "master", 0.05, seed=0)).reason is None
