"""The replies that workers make, already encoded: a long game's is megabytes.

A worker imports this module, so it imports nothing of the running node.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from hopstar_engine.record import Record, RecordError, read_record, write_record
from hopstar_protocol import replies, requests
from hopstar_protocol.encoding import ENCODINGS
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Frame
from hopstar_server.node.rooms import entries
from hopstar_server.node.workers.cache import Fields
from hopstar_server.room import coaching, engine, events, recording
from hopstar_server.store.contract import EMPTY

_NO_ID = ""
"""Each request that shares a reply puts its own id in."""


def preview(encoding: str, request: requests.Preview) -> Fields:
    first = engine.set_up(request.game, request.options, request.position)
    last, frames = engine.play_through(first, request.moves or ())
    options, moves = dict(first.options), tuple(last.legal_moves())
    reply = replies.PreviewOk(
        _NO_ID, options, first.layout(), frames, last.places, last.reason, moves
    )
    return _encode(encoding, last.guides() | msgspec.to_builtins(reply))


def export(encoding: str, stored: Sequence[bytes], utc_offset_minutes: int) -> Fields:
    return _record(encoding, *recording.of_log(_history(stored), utc_offset_minutes))


def record_text(stored: Sequence[bytes]) -> str:
    return write_record(recording.of_log(_history(stored))[0])


def _read(data: bytes) -> Record:
    try:
        return read_record(data)
    except RecordError as error:
        raise Refusal(
            "bad_record",
            str(error),
            error.reason,
            line=error.line,
            move=error.move,
            game=error.game,
        ) from None


def game_to_review(data: bytes) -> coaching.PlayedGame:
    return coaching.record_to_review(_read(data))


def import_(encoding: str, data: bytes) -> Fields:
    record = _read(data)
    first = engine.set_up(record.game, dict(record.options), record.start)
    last, frames = engine.play_through(first, record.moves, record.covered)
    if record.moves:
        places, reason = record.places or last.places, record.reason or last.reason
        record = replace(record, places=places, reason=reason)
    return _record(encoding, record, frames)


def qr(encoding: str, text: str) -> Fields:
    return _encode(encoding, msgspec.to_builtins(replies.QrOk(_NO_ID, *qr_codes([text]))))


def qr_codes(texts: Sequence[str]) -> list[tuple[str, ...]]:
    import segno  # The node never draws one itself, and it would slow every start.

    codes = (segno.make_qr(text, error="m", encoding="utf-8") for text in texts)
    return [tuple("".join(map(str, row)) for row in code.matrix) for code in codes]


def _record(encoding: str, record: Record, frames: tuple[Frame, ...]) -> Fields:
    reply = replies.RecordOk(
        id=_NO_ID,
        game=record.game,
        options=dict(record.options),
        players=record.players,
        colors=record.colors,
        frames=frames,
        places=record.places,
        reason=record.reason,
        record=write_record(record),
    )
    return _encode(encoding, msgspec.to_builtins(reply))


def _encode(encoding: str, message: dict[str, Any]) -> Fields:
    return {name: ENCODINGS[encoding].encode(value) for name, value in message.items()}


def _history(stored: Sequence[bytes]) -> list[tuple[events.Event, int]]:
    return [(entry.event, entry.at) for entry in entries.decode(EMPTY, stored)]
