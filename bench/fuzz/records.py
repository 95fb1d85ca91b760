"""Game records."""

from random import Random

from bench.fuzz.inputs import any_game, require_clear, spoiled
from hopstar_engine import new_game
from hopstar_engine.record import Record, RecordError, read_record, write_record

_PIECES = [
    *'[]{}();#>"“”＂$!?+=…`\n',
    *('"]', '[Reason "checkmate"]', '[Start ""]', "\\u{a}", "\\u{d800}", "{cpu}", "1-0", "1..."),
]
_NAMES = ["Ann", "O’Neil", "さくら", "", "> [a “b", "CPU (easy)", "1. e2e4; #"]
_ENCODINGS = ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp932", "cp1252"]
_REMARKS = [
    *(" ", "\n", "\n\n", "\n> ", ", ", "; ", " ; nice ", " # ", " # hm, ", "\n; so\n", "\n-- \n"),
    *("\nGood move! ", "\nAnn: ", "\nいいね ", "\n[10:32] ", "\n```\n", " (why?) ", " {so} "),
    *(" $1 ", "!? ", " :( ", " :) ", "\n(", ")\n", "\n- ", " 👍 "),
]


def check_damaged(chance: Random) -> str:
    """A damaged record is refused, or is a legal game that comes back once written."""
    text = spoiled(write_record(_any_record(chance)), chance, _PIECES)
    data: bytes | str = text
    if chance.random() < 0.2:
        saved = bytearray(text.encode(chance.choice(_ENCODINGS), "replace"))
        saved[chance.randrange(len(saved))] ^= chance.choice((0, 0, 1, 0x80))
        data = bytes(saved)
    try:
        record = read_record(data)
    except RecordError as error:
        require_clear(error)
        return error.reason if error.move is None else "illegal_move"
    state = new_game(record.game, record.options, record.start)
    for move in record.moves:
        state = state.play(move)
    assert read_record(write_record(record).encode()) == record, ascii(data)
    return "read"


def check_with_remarks(chance: Random) -> str:
    """Whatever people put in place of its line ends, a record is refused or is the same game."""
    record = _any_record(chance)
    # A comment that began on a blank line would rightly take the tag that is joined to it.
    lines = write_record(record).replace("\n\n", "\n").splitlines(keepends=True)
    for index in chance.sample(range(len(lines)), chance.randint(1, 3)):
        lines[index] = lines[index].removesuffix("\n") + chance.choice(_REMARKS)
    text = "".join(lines)
    try:
        assert read_record(text) == record, text
    except RecordError as error:
        require_clear(error)
        return "refused"
    return "read"


def _any_record(chance: Random) -> Record:
    states, moves = any_game(chance, 16)
    first, last = states[0], states[-1]
    if chance.random() < 0.5:
        last = last.settle()
    is_usual = first.position == new_game(first.game, first.options).position
    return Record(
        game=first.game,
        options=first.options,
        start=None if is_usual else first.position,
        moves=tuple(moves),
        players=tuple(chance.choices(_NAMES, k=int(first.options["players"]))),
        covered=frozenset(ply for ply in range(len(moves)) if chance.random() < 0.1),
        places=last.places,
        reason=last.reason,
        date="2026-12-25",
    )
