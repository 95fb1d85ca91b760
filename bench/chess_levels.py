"""Measure the CPUs of 3-5-7 and the chess games.

    python -m bench.chess_levels [--games 100] [--game phoenix] [--pair master:easy]
    python -m bench.chess_levels --bare-king

Games are seeded, and the levels change seats each game. `master` visits a fixed number of
positions, so the results are the same on any machine, unless it is given `--seconds` instead.
A match plays only the games that `scores.csv` lacks.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import perf_counter, process_time

from bench import scores
from hopstar_engine import InvalidSetup, State, new_game
from hopstar_engine.bots import choose_move
from hopstar_engine.chess.cpu.levels import best_move
from hopstar_engine.chess.state import ChessState

GAMES = ("nim357", "scorpion", "frontier", "phoenix", "dragonchess")
PAIRS = ("normal:easy", "strong:normal", "master:strong", "master:easy")
POSITIONS = 20_000
"""Less than half of what `master` visits in the second that a server gives it."""


class Table:
    """Plays games, and keeps the longest that each level thought."""

    def __init__(self, positions: int = POSITIONS, seconds: float | None = None) -> None:
        self.positions = positions
        self.seconds = seconds
        self.longest: dict[str, float] = defaultdict(float)

    def pairing(self, game: str, level: str, rival: str) -> scores.Pairing:
        """A master that searches is filed under its effort."""
        if level == "master" and game != "nim357":
            level += f"/{self.seconds}s" if self.seconds else f"/{self.positions}"
        return scores.Pairing(game, level, rival)

    def choose(self, state: State, level: str, seed: int) -> str:
        if level == "master" and self.seconds is None and isinstance(state, ChessState):
            return best_move(state, Random(f"{seed} {state.position}"), work=self.positions)
        return choose_move(state, level, self.seconds or 0, seed)

    def play(self, state: State, seats: Sequence[str], seed: int) -> tuple[State, int]:
        """The end of a game between these levels, and its length in plies."""
        plies = 0
        while state.turn is not None:
            level = seats[state.turn]
            # Fixed work is timed on the processor, so that other programs do not count.
            clock = perf_counter if level == "master" and self.seconds else process_time
            started = clock()
            move = self.choose(state, level, seed)
            self.longest[level] = max(self.longest[level], clock() - started)
            state = state.play(move)
            plies += 1
        return state, plies


def match(game: str, pair: str, games: int, table: Table) -> bool:
    """Whether the first level of `pair` met its mark against the second."""
    level, rival = pair.split(":")

    def points(seed: int) -> float:
        seat = seed % 2
        end, _ = table.play(new_game(game), [rival, level] if seat else [level, rival], seed)
        return 0.5 if end.places == (1, 1) else float(end.finished[seat] == 1)

    score = scores.play_up_to(table.pairing(game, level, rival), games, points)
    print(f"{game}: {level} beats {rival} in {score}", flush=True)
    for name, seconds in table.longest.items():
        print(f"  The longest move of {name} took {1000 * seconds:.0f} ms")
    return score.share >= 0.975 if pair == "master:easy" else score.share > 0.5


def bare_king(game: str, games: int, table: Table) -> bool:
    """Whether `master` mated itself with a queen from each of some random positions."""
    start = new_game(game)
    assert isinstance(start, ChessState)
    grid, chance = start.board.tables.grid, Random(0)
    ends: list[tuple[State, int]] = []
    while len(ends) < games:
        cells = bytearray(len(grid.names))
        for letter, square in zip("KQk", chance.sample(range(len(cells)), 3), strict=True):
            cells[square] = grid.codes[letter]
        with suppress(InvalidSetup):
            state = new_game(game, position=f"{grid.write(cells)} w - - 0 1")
            ends.append(table.play(state, ["master", "master"], len(ends)))
    lengths = [(plies + 1) // 2 for end, plies in ends if end.places == (1, 2)]
    print(f"{game}: {len(lengths)} of {games} mated, in at most {max(lengths, default=0)} moves")
    return len(lengths) == games


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the CPUs of 3-5-7 and the chess games.")
    parser.add_argument("--games", type=int, default=100, help="games for each figure")
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--positions", type=int, default=POSITIONS, help="master's work for a move")
    effort.add_argument("--seconds", type=float, help="master's time for a move")
    parser.add_argument("--game", choices=GAMES, action="append", help="all by default")
    parser.add_argument("--pair", choices=PAIRS, action="append", help="all by default")
    parser.add_argument("--bare-king", action="store_true", help="play king and queen against king")
    arguments = parser.parse_args()
    chosen, games = arguments.game or GAMES, arguments.games
    effort_given = arguments.positions, arguments.seconds
    if not all(number is None or number > 0 for number in (games, *effort_given)):
        parser.error("--games, --positions and --seconds must be above 0")
    if arguments.bare_king:
        met = [
            bare_king(game, games, Table(*effort_given)) for game in chosen if game in GAMES[1:4]
        ]
        if not met:
            parser.error("--bare-king needs a game that has a queen")
    else:
        pairs = arguments.pair or PAIRS
        met = [match(game, pair, games, Table(*effort_given)) for game in chosen for pair in pairs]
    if not all(met):
        sys.exit("A level fell short of its mark.")


if __name__ == "__main__":
    main()
