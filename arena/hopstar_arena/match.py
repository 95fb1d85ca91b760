"""Playing all the games of a match, behind a progress bar."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from functools import partial
from math import ceil

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from hopstar_arena.game import Result, play_game
from hopstar_arena.terms import Terms


def play_match(terms: Terms, games: int, jobs: int) -> list[Result]:
    """The games' results; after Ctrl-C, those so far."""
    count = ceil(games / terms.seats) * terms.seats
    results: list[Result] = []
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        task = progress.add_task("Playing", total=count)
        try:
            for result in _results(terms, count, min(jobs, count)):
                results.append(result)
                share = sum(each.score for each in results) / len(results)
                progress.update(task, advance=1, description=f"Score {share:.0%}")
        except KeyboardInterrupt:
            if not results:
                raise
            console.print(f"Stopped after {len(results)} of {count} games.")
    return results


def _results(terms: Terms, count: int, jobs: int) -> Iterator[Result]:
    if jobs == 1:
        yield from map(partial(play_game, terms), range(count))
        return
    # Ctrl-C is the parent's to handle. It then terminates the workers.
    deafen = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, *deafen) as pool:
        yield from pool.imap_unordered(partial(play_in_worker, terms), range(count))


def play_in_worker(terms: Terms, number: int) -> Result:
    """A terminated game unwinds, to close its outside programs. An idle worker just dies."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        return play_game(terms, number)
    finally:
        signal.signal(signal.SIGTERM, before)
