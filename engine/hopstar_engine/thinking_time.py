"""Checking the time that a CPU or the coach is given."""

from math import inf

from hopstar_engine.quoting import quoted


def check_seconds(seconds: float) -> None:
    if not isinstance(seconds, int | float) or not 0 <= seconds < inf:
        raise ValueError(f"The seconds must be a finite number from 0 up, not {quoted(seconds)}.")
