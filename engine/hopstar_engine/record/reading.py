"""Reading a record, and checking it by playing it."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, pairwise, product

from hopstar_engine.errors import InvalidSetup
from hopstar_engine.games import new_game
from hopstar_engine.quoting import quoted
from hopstar_engine.record.asides import check_aside
from hopstar_engine.record.decoding import decode
from hopstar_engine.record.model import Record, RecordError
from hopstar_engine.record.results import read_places, read_reason
from hopstar_engine.record.scanning import scan
from hopstar_engine.record.spelling import play
from hopstar_engine.record.tokens import Aside, Tag, WrittenMove
from hopstar_engine.state import Options, State

_NUMBER = re.compile("[0-9]{1,9}")
_MOST_LINE_BREAKS = 5


def read_record(data: bytes | str) -> Record:
    """The record in a file's contents, with its moves as the game spells them, or `RecordError`."""
    tags, written, asides = scan(decode(data))
    if "game" not in tags:
        raise RecordError("The record has no Game tag.", "bad_tag")
    usual = _usual_start(tags["game"], tags.get("options"))
    start = tags.get("start") or tags.get("fen")
    first = _given_start(usual, start) if start else usual
    moves, state = _play_through(first, written, asides)
    reason = read_reason(tags, state)
    seats = int(state.options["players"])
    colors = _by_seat(tags, "color", seats)
    return Record(
        game=state.game,
        options=state.options,
        start=None if first.position == usual.position else first.position,
        moves=moves,
        players=tuple(tag.text if tag else "" for tag in _by_seat(tags, "player", seats)),
        covered=frozenset(ply for ply, move in enumerate(written) if move.covered),
        places=read_places(tags, state, reason),
        reason=reason,
        date=tags["date"].one_line.replace("- ", "-") if "date" in tags else None,
        colors=tuple(tag.words if tag else "" for tag in colors) if any(colors) else (),
        hinted=frozenset(ply for ply, move in enumerate(written) if move.hinted),
    )


def _play_through(
    state: State, written: Sequence[WrittenMove], asides: Mapping[int, Sequence[Aside]]
) -> tuple[tuple[str, ...], State]:
    moves = []
    for ply, (before, move) in enumerate(pairwise([None, *written, None])):
        for aside in asides.get(ply, ()):
            check_aside(aside, state, before, move)
        if move:
            spelling, state = play(state, move, ply + 1)
            moves.append(spelling)
    return tuple(moves), state


def _usual_start(game: Tag, options: Tag | None) -> State:
    blamed = game
    try:
        state = new_game(game.words)
        if options:
            blamed = options
            state = new_game(state.game, _options(options))
    except InvalidSetup as error:
        raise RecordError(str(error), "bad_setup", blamed.line) from None
    return state


def _options(tag: Tag) -> Options:
    options: dict[str, str | int | bool] = {}
    for setting in re.sub(" ?= ?", "=", tag.words).replace(",", " ").split():
        name, _, value = setting.partition("=")
        if not value or name in options:
            raise RecordError(
                f"Each option is given once, as name=value, unlike {quoted(setting)}.",
                "bad_tag",
                tag.line,
            )
        truth = {"true": True, "false": False}
        options[name] = int(value) if _NUMBER.fullmatch(value) else truth.get(value, value)
    return options


def _given_start(usual: State, tag: Tag) -> State:
    """A position is longer than a line, so a line break in it may or may not have been a space."""
    parts = [" ".join(part.split()) for part in tag.value.split("\n") if part.strip()]
    refusals = []
    for gaps in islice(product(("", " "), repeat=len(parts)), 2 << _MOST_LINE_BREAKS):
        position = "".join(part + gap for part, gap in zip(parts, gaps, strict=True)).strip()
        for spelling in (position, position.lower()):
            try:
                return new_game(usual.game, usual.options, spelling)
            except InvalidSetup as error:
                refusals.append(str(error))
    if tag.value.isupper() or tag.value.islower():
        refusals[0] += " Letter case matters in a position."
    raise RecordError(refusals[0], "bad_setup", tag.line)


def _by_seat(tags: Mapping[str, Tag], prefix: str, seats: int) -> list[Tag | None]:
    names = [f"{prefix}{seat}" for seat in range(1, seats + 1)]
    for name, tag in tags.items():
        if name not in names and name.removeprefix(prefix).isdigit():
            raise RecordError(
                f"The tag {quoted(name.title())} is for no seat: they go from 1 to {seats}.",
                "bad_tag",
                tag.line,
            )
    return [tags.get(name) for name in names]
