"""The queries about puzzles."""

from hopstar_server.archive import mistakes, puzzles


class Mistakes:
    unsearched = mistakes.unsearched
    add = mistakes.add
    find = mistakes.find
    due = mistakes.due
    put_off = mistakes.put_off


class Puzzles:
    record = puzzles.record
    progress = puzzles.progress
    standing = puzzles.standing
    everything = puzzles.everything
    finished_alone = puzzles.finished_alone


class PuzzleQueries:
    mistakes: Mistakes
    puzzles: Puzzles
