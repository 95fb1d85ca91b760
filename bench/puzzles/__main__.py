"""Add puzzles until every quota in `making.py` is met. A run that was stopped resumes.

python -m bench.puzzles [--into FOLDER]
"""

import argparse
from pathlib import Path

from bench.puzzles.making import QUOTAS, new_entries, weeks
from hopstar_engine.puzzles.entries import PUZZLES, read_entries
from hopstar_engine.puzzles.schedule import DAILY


def main() -> None:
    parser = argparse.ArgumentParser(description="Add puzzles until every quota is met.")
    installed = Path(str(PUZZLES)).parent
    parser.add_argument("--into", type=Path, default=installed, help="the data's folder")
    folder = parser.parse_args().into
    folder.mkdir(parents=True, exist_ok=True)
    puzzles, daily = folder / PUZZLES.name, folder / DAILY.name
    with puzzles.open("a", encoding="ascii", newline="\n", buffering=1) as file:
        for kind in QUOTAS:
            for entry in new_entries(kind, read_entries(puzzles)):
                file.write(entry.line())
                print(f"{kind} {entry.id}, rated {entry.rating}, from game {entry.game}")
    # The days' puzzles are chosen once, so that later puzzles change no day's.
    if not daily.exists():
        lines = (" ".join(week) + "\n" for week in weeks(read_entries(puzzles)))
        daily.write_text("".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
