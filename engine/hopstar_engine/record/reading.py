"""Reading a record, and checking it by playing it."""

import re
from collections.abc import Mapping
from itertools import islice, product

from hopstar_engine.errors import IllegalMove, InvalidSetup
from hopstar_engine.games import new_game
from hopstar_engine.quoting import quoted
from hopstar_engine.record.decoding import decode
from hopstar_engine.record.model import Record, RecordError
from hopstar_engine.record.scanning import Tag, WrittenMove, scan
from hopstar_engine.state import Options, State

_NUMBER = re.compile("[0-9]{1,9}")
_MOST_LINE_BREAKS = 5


def read_record(data: bytes | str) -> Record:
    """The record in a file's contents, with its moves as the game spells them, or `RecordError`."""
    tags, written = scan(decode(data))
    if "game" not in tags:
        raise RecordError("The record has no Game tag.", "bad_tag")
    usual = _usual_start(tags["game"], tags.get("options"))
    state = first = _given_start(usual, tags["start"]) if "start" in tags else usual
    moves = []
    for number, move in enumerate(written, 1):
        spelling, state = _play(state, move, number)
        moves.append(spelling)
    seats = int(state.options["players"])
    colors = _by_seat(tags, "color", seats)
    return Record(
        game=state.game,
        options=state.options,
        start=None if first.position == usual.position else first.position,
        moves=tuple(moves),
        players=tuple(tag.text if tag else "" for tag in _by_seat(tags, "player", seats)),
        covered=frozenset(ply for ply, move in enumerate(written) if move.covered),
        places=_places(tags["places"], state, seats) if "places" in tags else None,
        reason=_word(tags["reason"]) if "reason" in tags else None,
        date=" ".join(re.sub(r"-\s+", "-", tags["date"].value).split()) if "date" in tags else None,
        colors=tuple(_word(tag) if tag else "" for tag in colors) if any(colors) else (),
    )


def _word(tag: Tag) -> str:
    return " ".join(tag.value.lower().split())


def _usual_start(game: Tag, options: Tag | None) -> State:
    blamed = game
    try:
        state = new_game(_word(game))
        if options:
            blamed = options
            state = new_game(state.game, _options(options))
    except InvalidSetup as error:
        raise RecordError(str(error), "bad_setup", blamed.line) from None
    return state


def _options(tag: Tag) -> Options:
    options: dict[str, str | int | bool] = {}
    for setting in re.sub(" ?= ?", "=", _word(tag)).replace(",", " ").split():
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


def _play(state: State, move: WrittenMove, number: int) -> tuple[str, State]:
    """The move as the game spells it, whatever its letter case, and the state after it."""
    refusals = []
    for spelling in (move.text, move.text.lower()):
        try:
            return spelling, state.play(spelling)
        except IllegalMove as error:
            refusals.append(error)
    for spelling in state.legal_moves():
        if spelling.lower() == move.text.lower():
            return spelling, state.play(spelling)
    refusal = min(refusals, key=lambda error: error.reason == "malformed")
    raise RecordError(
        f"Move {number}, {quoted(move.text)}, cannot be played. {refusal}",
        refusal.reason,
        move.line,
        move.text,
        state.game,
    )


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


def _places(tag: Tag, last: State, seats: int) -> tuple[int, ...]:
    words = tag.value.replace(",", " ").split()
    if len(words) != seats or not set(words) <= {str(place + 1) for place in range(seats)}:
        raise RecordError(
            f"Places must give each seat a place from 1 to {seats}, not {quoted(tag.value)}.",
            "bad_result",
            tag.line,
        )
    places = tuple(map(int, words))
    # With more seats, one that resigned is played on, and the rules do not know its place.
    if seats <= 2 and last.places not in (None, places):
        raise RecordError(
            f"The moves end the game with the places {last.places}, not {places}.",
            "bad_result",
            tag.line,
        )
    return places
