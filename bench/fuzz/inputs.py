"""Valid inputs, and ways to spoil them."""

from collections.abc import Sequence
from functools import cache
from random import Random

from hopstar_engine import State, new_game
from hopstar_engine.games import GAMES
from hopstar_engine.state import Options

_AWKWARD = [
    *"0123456789abkqxABHKZ/-~@*. \t\r\n\0\\\"'%",
    *"²٣１①ßİıſKＡ　\u2028\ufeff\ud800😀",
    *("00", "-1", "999999", "1e9", "9" * 5000),
]
_SETUPS: list[tuple[str, Options, str | None]] = [
    *((game, {}, None) for game in GAMES),
    ("diamond", {"preset": "kingless", "players": 3, "first": 1}, None),
    ("diamond", {"board": "small", "camp": "tip", "players": 6, "foreign": "open"}, None),
    ("diamond", {"players": 1}, None),
    ("nim357", {}, "1/2/2 b"),
    ("scorpion", {}, "r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R w KQkq d6 0 20"),
    ("frontier", {}, "f3k2f/1P6/8/8/3Pp3/8/6p1/F3K2F b KQkq d3 0 20"),
    ("phoenix", {}, "4k3/1P1h4/8/8/8/8/3Q2p1/4K3 w - - 0 60 *"),
]
_LINES_OF_EACH = 3
_LONGEST_LINE = 80


def any_game(chance: Random, most_plies: int = _LONGEST_LINE) -> tuple[list[State], list[str]]:
    """The states of a game of random moves, from its first, and the moves between them."""
    states, moves = _line(chance.randrange(len(_SETUPS)), chance.randrange(_LINES_OF_EACH))
    plies = chance.randint(0, most_plies)
    return states[: plies + 1], moves[:plies]


@cache
def _line(setup: int, seed: int) -> tuple[list[State], list[str]]:
    chance, states, moves = Random(seed), [new_game(*_SETUPS[setup])], list[str]()
    while states[-1].turn is not None and len(moves) < _LONGEST_LINE:
        moves.append(chance.choice(states[-1].legal_moves()))
        states.append(states[-1].play(moves[-1]))
    return states, moves


def spoiled(text: str, chance: Random, pieces: Sequence[str] = ()) -> str:
    """`text` after one to three edits. `pieces` are what has a meaning in this kind of text."""
    for _ in range(chance.choice((1, 1, 2, 3))):
        start, other = (chance.randint(0, len(text)) for _ in range(2))
        if chance.random() < 0.25 and max(start, other) < len(text):
            letters = list(text)
            letters[start], letters[other] = letters[other], letters[start]
            text = "".join(letters)
        else:
            end = start + chance.choice((0, 1, 1, 1, 2, 8))
            own = text[other : other + chance.choice((1, 1, 4, 30))]
            piece = chance.choice(pieces or _AWKWARD)
            new = ("", own, text[start:end].swapcase(), chance.choice(_AWKWARD), piece, piece)
            text = text[:start] + chance.choice(new) + text[end:]
    return text


def require_clear(error: Exception) -> None:
    """A refusal is one short line that can be sent, whatever the input was."""
    message = str(error)
    assert 10 < len(message) < 800, message
    assert message.isprintable(), ascii(message)
