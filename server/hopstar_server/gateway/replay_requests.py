"""Answers to the requests that step through a game: `preview`, `export` and `import`.

A long game takes a while, so that work is done beside the event loop.
"""

import asyncio

import msgspec

from hopstar_engine.record import Record, RecordError, read_record, write_record
from hopstar_protocol import replies, requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Frame
from hopstar_server.gateway.client import Client
from hopstar_server.room import engine, recording

_FEW_MOVES = 8


async def preview(client: Client, request: requests.Preview) -> object:
    if len(request.moves or ()) <= _FEW_MOVES:
        return _preview(request)
    return await asyncio.to_thread(_preview, request)


async def export(client: Client, request: requests.Export) -> replies.Ok:
    with client.node.hold(await client.find(request)) as live:
        await live.current()
        history = [(entry.event, entry.at) for entry in await live.history()]
    if not history:
        raise Refusal("unknown_room", "The room has expired.")
    return await asyncio.to_thread(lambda: _record_reply(request, *recording.of_log(history)))


async def import_(client: Client, request: requests.Import) -> replies.Ok:
    return await asyncio.to_thread(_import, request)


def _preview(request: requests.Preview) -> object:
    first = engine.set_up(request.game, request.options, request.position)
    last, played = engine.play_through(first, request.moves or ())
    options, moves = dict(first.options), tuple(last.legal_moves())
    reply = replies.PreviewOk(
        request.id, options, first.layout(), played, last.places, last.reason, moves
    )
    return last.guides() | msgspec.to_builtins(reply)


def _import(request: requests.Import) -> replies.Ok:
    try:
        record = read_record(request.data)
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
    _, played = engine.play_through(first, record.moves, record.covered)
    return _record_reply(request, record, played)


def _record_reply(
    request: requests.Request, record: Record, played: tuple[Frame, ...]
) -> replies.Ok:
    return replies.RecordOk(
        id=request.id,
        game=record.game,
        options=dict(record.options),
        players=record.players,
        colors=record.colors,
        frames=played,
        places=record.places,
        reason=record.reason,
        record=write_record(record),
    )
