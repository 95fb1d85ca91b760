"""Stepping through a game: a preview with no room, and exporting and importing records.

A long game takes a while, so that work is done beside the event loop.
"""

import asyncio
from typing import NamedTuple

from hopstar_engine.record import Record, RecordError, read_record, write_record
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Frame, Options
from hopstar_server.features.caller import Caller
from hopstar_server.room import engine, recording

_FEW_MOVES = 8


class Preview(NamedTuple):
    """`moves` are the legal ones after the last frame, and `guides` what the game adds to them."""

    options: Options
    layout: dict[str, object]
    frames: tuple[Frame, ...]
    places: tuple[int, ...] | None
    reason: str | None
    moves: tuple[str, ...]
    guides: dict[str, object]


class Replay(NamedTuple):
    """A game's record, a frame for each of its positions, and the record as text."""

    record: Record
    frames: tuple[Frame, ...]
    text: str


async def preview(caller: Caller, request: requests.Preview) -> Preview:
    if len(request.moves or ()) <= _FEW_MOVES:
        return _preview(request)
    return await asyncio.to_thread(_preview, request)


async def export(caller: Caller, request: requests.Export) -> Replay:
    with caller.node.hold(await caller.find(request)) as live:
        await live.current()
        history = [(entry.event, entry.at) for entry in await live.history()]
    if not history:
        raise Refusal("unknown_room", "The room has expired.")
    return await asyncio.to_thread(lambda: _replay(*recording.of_log(history)))


async def import_(caller: Caller, request: requests.Import) -> Replay:
    return await asyncio.to_thread(_import, request.data)


def _preview(request: requests.Preview) -> Preview:
    first = engine.set_up(request.game, request.options, request.position)
    last, frames = engine.play_through(first, request.moves or ())
    options, moves = dict(first.options), tuple(last.legal_moves())
    return Preview(options, first.layout(), frames, last.places, last.reason, moves, last.guides())


def _import(data: bytes) -> Replay:
    try:
        record = read_record(data)
    except RecordError as error:
        raise Refusal(
            "bad_record",
            str(error),
            error.reason,
            line=error.line,
            move=error.move,
            game=error.game,
        ) from None
    first = engine.set_up(record.game, dict(record.options), record.start)
    _, frames = engine.play_through(first, record.moves, record.covered)
    return _replay(record, frames)


def _replay(record: Record, frames: tuple[Frame, ...]) -> Replay:
    return Replay(record, frames, write_record(record))
