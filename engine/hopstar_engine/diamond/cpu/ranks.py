"""The ladder: each rank's setting of the dial. `python -m bench.ladder` measures the steps."""

from functools import partial

from hopstar_engine.diamond.cpu import dial

SETTINGS = {
    "25kyu": 0.097,
    "24kyu": 0.12,
    "23kyu": 0.15,
    "22kyu": 0.19,
    "21kyu": 0.242,
    "20kyu": 0.305,
    "19kyu": 0.385,
    "18kyu": 0.485,
    "17kyu": 0.61,
    "16kyu": 0.78,
    "15kyu": 1.0,
    "14kyu": 1.4,
    "13kyu": 1.85,
    "12kyu": 2.15,
    "11kyu": 2.42,
    "10kyu": 2.8,
    "9kyu": 3.43,
    "8kyu": 3.6,
    "7kyu": 3.75,
    "6kyu": 3.85,
    "5kyu": 3.93,
    "4kyu": 4.0,
    "3kyu": 4.22,
    "2kyu": 4.36,
    "1kyu": 4.55,
    "1dan": 4.85,
    "2dan": 5.1,
    "3dan": 5.5,
    "4dan": 5.84,
    "5dan": 6.2,
    "6dan": 6.62,
    "7dan": 7.07,
    "8dan": 7.48,
    "9dan": 8.0,
}

RANKS = {rank: partial(dial.play, setting) for rank, setting in SETTINGS.items()}
COMPILED = tuple(rank for rank, setting in SETTINGS.items() if setting > dial.SEARCHES_ABOVE)
