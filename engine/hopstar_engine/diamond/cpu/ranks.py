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
    "5kyu": 3.6,
    "4kyu": 3.75,
    "3kyu": 3.85,
    "2kyu": 3.93,
    "1kyu": 4.0,
    "1dan": 4.22,
    "2dan": 4.3,
    "3dan": 4.55,
    "4dan": 4.85,
    "5dan": 5.1,
    "6dan": 5.5,
    "7dan": 5.84,
    "8dan": 6.2,
    "9dan": 8.15,
}

RANKS = {rank: partial(dial.play, setting) for rank, setting in SETTINGS.items()}
COMPILED = tuple(rank for rank, setting in SETTINGS.items() if setting > dial.SEARCHES_ABOVE)
