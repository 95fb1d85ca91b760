"""One game of a match."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random

from hopstar_arena.errors import ArenaError
from hopstar_arena.program import Program
from hopstar_arena.terms import Entrant, Terms
from hopstar_engine import IllegalMove, State, new_game
from hopstar_engine.bots import choose_move, is_compiled, warm_up

_Chooser = Callable[[State, Sequence[str]], str]


@dataclass(frozen=True, slots=True)
class Result:
    seat: int
    score: float
    """The player's share of first place."""
    player_times: tuple[float, ...]
    rival_times: tuple[float, ...]


def open_game(terms: Terms, number: int) -> tuple[State, list[str]]:
    """A game's random opening, and where it leads. Each is played once from every seat."""
    chance = Random(f"{terms.seed} {number // terms.seats}")
    state, history = new_game(terms.game, terms.options), []
    for _ in range(terms.opening * terms.seats):
        move = chance.choice(state.legal_moves())
        if any((after := state.play(move)).finished):
            break
        state = after
        history.append(move)
    return state, history


def play_game(terms: Terms, number: int) -> Result:
    """Play until it is certain whether the player comes first."""
    seat = number % terms.seats
    entrants = [terms.player if each == seat else terms.rival for each in range(terms.seats)]
    state, history = open_game(terms, number)
    times: tuple[list[float], list[float]] = [], []
    with ExitStack() as programs:
        choosers = [_chooser(entrant, terms, number, programs) for entrant in entrants]
        while (turn := state.turn) is not None:
            began = time.perf_counter()
            move = choosers[turn](state, history)
            times[turn != seat].append(time.perf_counter() - began)
            state = _played(state, move, entrants[turn])
            history.append(move)
            if state.finished[seat] or 1 in state.finished:
                break
    score = 1 / state.finished.count(1) if state.finished[seat] == 1 else 0.0
    return Result(seat, score, tuple(times[0]), tuple(times[1]))


def _chooser(entrant: Entrant, terms: Terms, number: int, programs: ExitStack) -> _Chooser:
    if entrant.command:
        program = programs.enter_context(closing(Program(entrant)))
        program.wait_until_ready()
        return program.choose
    if is_compiled(terms.game, entrant.level):
        warm_up()
    seed = Random(f"{terms.seed} dice {number}").getrandbits(32)
    return lambda state, _: choose_move(state, entrant.level, entrant.seconds, seed)


def _played(state: State, move: str, entrant: Entrant) -> State:
    try:
        return state.play(move)
    except IllegalMove as error:
        where = f"{entrant.name} played {move[:60]!r} in {state.position}"
        raise ArenaError(f"{where}. {error}") from None
