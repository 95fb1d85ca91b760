"""The stored form of a puzzle: one line of a file, with tabs between its fields."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, Self, cast

from hopstar_engine.diamond.board import EMPTY
from hopstar_engine.diamond.notation import CHAIN
from hopstar_engine.puzzles.model import Kind, Puzzle

PUZZLES = files(__package__) / "puzzles.tsv"


class Entry(NamedTuple):
    id: str
    kind: Kind
    rating: int
    preset: str
    players: int
    game: int
    """The number of the seeded game that it came from."""
    is_greedy: bool
    """Whether always taking a move that gains the most distance can solve it."""
    lesson: str
    """The rule that it teaches a beginner, or nothing."""
    position: str
    """With a number for each run of empty holes."""
    solution: str
    ways: str
    """In a `finish` puzzle, the first and last hole of each move of every solution."""

    @classmethod
    def parse(cls, line: str) -> Self:
        id, kind, rating, preset, players, game, is_greedy, *texts = line.split("\t")
        source = preset, int(players), int(game)
        return cls(id, cast(Kind, kind), int(rating), *source, is_greedy == "True", *texts)

    def line(self) -> str:
        return "\t".join(map(str, self)) + "\n"

    def puzzle(self) -> Puzzle:
        solution = tuple(self.solution.split())
        return Puzzle(
            id=self.id,
            kind=self.kind,
            options={"preset": self.preset, "players": self.players},
            position=re.sub(r"\d+", lambda run: EMPTY * int(run[0]), self.position),
            par=solution[0].count(CHAIN) if self.kind == "chain" else len(solution),
            solution=solution,
            rating=self.rating,
        )


def shortened(position: str) -> str:
    """A position as an entry has it."""
    return re.sub(rf"{re.escape(EMPTY)}+", lambda run: str(len(run[0])), position)


def read_entries(path: Traversable) -> list[Entry]:
    return [Entry.parse(line) for line in path.read_text(encoding="ascii").splitlines()]
