"""The list of fuzzers. Each returns a word for what became of its case, or raises."""

from collections.abc import Callable
from random import Random

from bench.fuzz import frames, notation, records, redis_urls

TARGETS: dict[str, Callable[[Random], str]] = {
    "frames": frames.check_stream,
    "records": records.check_damaged,
    "remarks": records.check_with_remarks,
    "positions": notation.check_position,
    "moves": notation.check_move,
    "redis-urls": redis_urls.check_url,
}


def run_case(name: str, seed: int) -> str:
    try:
        return TARGETS[name](Random(seed))
    except Exception as error:
        error.add_note(f"To repeat: python -m bench.fuzz --only {name} --seed {seed} --seconds 0")
        raise
