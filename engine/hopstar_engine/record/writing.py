"""Writing a record."""

from hopstar_engine.games import new_game
from hopstar_engine.record.characters import escape
from hopstar_engine.record.model import COVERED, FORMAT, HINTED, Record


def write_record(record: Record) -> str:
    """The record as text. Its moves are written as they are given, without being played."""
    usual = new_game(record.game, record.options)
    options = " ".join(f"{name}={str(value).lower()}" for name, value in usual.options.items())
    heading = _tags(
        Hopstar=str(FORMAT),
        Game=record.game,
        Date=record.date,
        **{f"Player{seat}": name for seat, name in enumerate(record.players, 1)},
        **{f"Color{seat}": color for seat, color in enumerate(record.colors, 1)},
        Options=options,
        Start=None if record.start == usual.position else record.start,
    )
    moves = "".join(
        f"{ply + 1}. {move}{_marks(record, ply)}\n" for ply, move in enumerate(record.moves)
    )
    # The result comes last, so that a file which was cut short claims none.
    result = _tags(
        Places=None if record.places is None else " ".join(map(str, record.places)),
        Reason=record.reason,
    )
    return "\n".join(filter(None, (heading, moves, result)))


def _marks(record: Record, ply: int) -> str:
    marked = {COVERED: record.covered, HINTED: record.hinted}
    return "".join(f" {{{mark}}}" for mark, plies in marked.items() if ply in plies)


def _tags(**values: str | None) -> str:
    return "".join(
        f'[{name} "{escape(value)}"]\n' for name, value in values.items() if value is not None
    )
