"""The ladder: each rank's setting of the dial. `python -m bench.ladder` measures the steps."""

from functools import partial

from hopstar_engine.diamond.cpu import dial

SETTINGS = {
    "25kyu": 0.063,
    "24kyu": 0.078,
    "23kyu": 0.097,
    "22kyu": 0.12,
    "21kyu": 0.15,
    "20kyu": 0.185,
    "19kyu": 0.225,
    "18kyu": 0.275,
    "17kyu": 0.335,
    "16kyu": 0.41,
    "15kyu": 0.51,
    "14kyu": 0.64,
    "13kyu": 0.8,
    "12kyu": 1.0,
    "11kyu": 1.4,
    "10kyu": 1.85,
    "9kyu": 2.15,
    "8kyu": 2.42,
    "7kyu": 2.8,
    "6kyu": 3.43,
    "5kyu": 3.72,
    "4kyu": 3.88,
    "3kyu": 4.0,
    "2kyu": 4.3,
    "1kyu": 4.55,
    "1dan": 4.85,
    "2dan": 5.1,
    "3dan": 5.4,
    "4dan": 5.75,
    "5dan": 6.1,
    "6dan": 6.5,
    "7dan": 6.95,
    "8dan": 7.5,
    "9dan": 8.15,
}

RANKS = {rank: partial(dial.play, setting) for rank, setting in SETTINGS.items()}
COMPILED = tuple(rank for rank, setting in SETTINGS.items() if setting > dial.SEARCHES_ABOVE)
