"""Search for shorter lines in the solo race, and store any that beats the best known.

python -m bench.solo_race [PRESET ...] [--width 100000] [--symmetry 0.5]
"""

import argparse
import json
import time
from pathlib import Path

from bench.solo_race.search import shortest_line
from hopstar_engine.diamond.options import CHOICES
from hopstar_engine.puzzles.races import RACES


def store_if_shorter(preset: str, moves: list[str]) -> None:
    known = json.loads(RACES.read_text(encoding="ascii"))
    if preset not in known or len(moves) < len(known[preset].split()):
        known[preset] = " ".join(moves)
        text = json.dumps(known, indent=2, sort_keys=True) + "\n"
        Path(str(RACES)).write_text(text, encoding="ascii")


def main() -> None:
    parser = argparse.ArgumentParser(description="Search for shorter lines in the solo race.")
    parser.add_argument("presets", nargs="*", default=CHOICES["preset"])
    parser.add_argument("--width", type=int, default=100_000, help="the positions kept each move")
    parser.add_argument(
        "--symmetry", type=float, default=0.5, help="its weight against the network's, from 0 to 1"
    )
    flags = parser.parse_args()
    for preset in flags.presets:
        began = time.process_time()
        line = shortest_line(preset, flags.width, flags.symmetry)
        store_if_shorter(preset, line)
        seconds = time.process_time() - began
        print(f"{preset}: {len(line)} moves, in {seconds:.0f} s of processor time", flush=True)


if __name__ == "__main__":
    main()
