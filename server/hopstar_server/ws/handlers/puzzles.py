"""The requests about puzzles."""

from hopstar_protocol import puzzles
from hopstar_server.features.puzzles import progress, races, solving
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {
    puzzles.Puzzle: solving.puzzle,
    puzzles.PuzzleTry: solving.try_moves,
    puzzles.Practice: progress.practice,
    puzzles.PuzzleDone: progress.done,
    puzzles.PuzzleProgress: progress.progress,
    puzzles.Races: races.races,
}
