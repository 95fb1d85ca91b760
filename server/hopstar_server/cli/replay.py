"""`hopstar replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hopstar_engine import new_game
from hopstar_engine.record import RecordError, read_record
from hopstar_server.errors import StartupError

_LARGEST_BYTES = 1024 * 1024


def replay(
    file: Annotated[Path, typer.Argument(help="A game record, or - for the input.")],
) -> None:
    """Check every move of a game record, and print where it ends."""
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(_LARGEST_BYTES + 1)
    except OSError as error:
        raise StartupError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > _LARGEST_BYTES:
        raise StartupError(f"{file} is over 1 MiB, which is more than any game's record.")
    try:
        record = read_record(data)
    except RecordError as error:
        raise StartupError(f"{file}: {error}") from None
    state = new_game(record.game, record.options, record.start)
    for move in record.moves:
        state = state.play(move)
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in state.options.items())
    print(f"Game: {record.game} ({options})")
    print(f"Moves: {len(record.moves)}, all legal")
    print(f"Position: {state.position}")
    places, reason = record.places or state.places, record.reason or state.reason
    if places:
        print(f"Places: {', '.join(map(str, places))}" + (f" ({reason})" if reason else ""))
    elif reason:
        print(f"Ended ({reason}), but the record gives no places")
    else:
        print(f"Unfinished: seat {state.turn} is to move")
