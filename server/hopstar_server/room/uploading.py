"""A game that was played on a device: the request that tells of it, and the log that is made of it.

The request says only what the players did. The table's own rules make every event again, so the
positions and the result are the server's.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from hopstar_engine import IllegalMove, new_game
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.limits import UPLOAD_STEPS, UPLOAD_TEXT_BYTES
from hopstar_protocol.offline import Upload
from hopstar_protocol.values import Color
from hopstar_server.rights import NO_RIGHTS
from hopstar_server.room import coaching, engine, events, names, offers, opening, play, rated
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room, apply, apply_all, begin

_RETIREMENTS = "resigned", "timeout"


def describe(code: str, log: Sequence[tuple[events.Event, int]]) -> Upload | None:
    """The request for a device's own log, if that has ended and a person played."""
    (opened, opened_at), *rest = log
    assert isinstance(opened, events.Opened)
    room, positions = begin(opened, opened_at), [opened.first.position]
    retired: list[tuple[int, str]] = []
    for event, at in rest:
        room = apply(room, event, at)
        if isinstance(event, events.Moved):
            positions[event.ply + 1 :] = [event.position]
        elif isinstance(event, events.Seated) and event.change in _RETIREMENTS:
            retired.append((room.moves.ply, f"{event.change} {event.seat}"))
        elif isinstance(event, events.Undone):
            # A resignation stands when the moves before it are taken back.
            retired = [(min(ply, event.ply), step) for ply, step in retired]
    player = next((seat.player for seat in room.seats if seat.player), None)
    if room.ended is None or player is None:
        return None
    return Upload(
        id=code,
        key=f"{code}-{opened_at}",
        player=player,
        game=opened.game,
        options=opened.options,
        position=opened.first.position,
        seats=tuple("me" if seat.player else f"cpu:{seat.level}" for seat in room.seats),
        colors=tuple(cast(Color, seat.color) for seat in room.seats),
        clock=room.settings.clock,
        steps=zlib.compress("\n".join(_steps(room, positions, retired)).encode()),
        started_at=opened_at,
        ended_at=room.ended.at,
    )


def _steps(
    room: Room, positions: Sequence[str], retired: Sequence[tuple[int, str]]
) -> Iterator[str]:
    made, hints = room.moves.forwards(), _hints(room)
    for ply in range(len(made) + 1):
        if ply == room.past_plies:
            yield "start"
        if ply >= room.past_plies:
            yield from (f"hint {move}" for move in hints.pop(positions[ply], ()))
        yield from (step for at, step in retired if at == ply)
        if ply < len(made):
            yield f"{'covered' if made[ply].covered else 'move'} {made[ply].move}"
    if room.ended and room.ended.reason == "agreed":
        yield "agreed"


def _hints(room: Room) -> dict[str, list[str]]:
    """The moves that were hinted in each position. The log has only their paths."""
    found: dict[str, list[str]] = {}
    for hint in sorted(room.hints, key=lambda hint: hint.path):
        state = new_game(room.opened.game, room.opened.options, hint.position)
        moves = (move for move in state.legal_moves() if state.play(move).path == hint.path)
        found.setdefault(hint.position, []).extend(moves)
    return found


def read_steps(packed: bytes) -> list[str]:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, UPLOAD_TEXT_BYTES + 1)
        if len(data) > UPLOAD_TEXT_BYTES or data.count(b"\n") >= UPLOAD_STEPS:
            most = f"{UPLOAD_STEPS:,} lines and {UPLOAD_TEXT_BYTES:,} bytes"
            raise Refusal("bad_request", f"`steps` may have {most}.", "too_long")
        if inflater.eof:
            return data.decode().split("\n")
    except (zlib.error, UnicodeDecodeError):
        pass
    raise Refusal("bad_request", "`steps` must be UTF-8 text, compressed with zlib.")


def replay(person: Person, request: Upload, steps: Sequence[str]) -> list[events.Event]:
    """The game's whole log. A long one takes a while, so a node calls this in a worker."""
    if "start" not in steps:
        raise Refusal("bad_request", "`steps` must have a line `start`.")
    log: list[events.Event] = [opened := _opened(person, request, has_past=steps[0] != "start")]
    room, at = begin(opened, request.started_at), request.ended_at
    for number, step in enumerate(steps, 1):
        try:
            decided = _decide(room, step, at)
        except Refusal as refusal:
            code = "illegal_move" if refusal.code == "illegal_move" else "bad_request"
            message = f"Line {number} of `steps`: {refusal.message}"
            raise Refusal(code, message, refusal.reason, ply=room.moves.ply, line=number) from None
        room = apply_all(room, decided, at)
        log += decided
    if not room.ended:
        raise Refusal("bad_request", "The game has not ended after its `steps`.", "not_ended")
    return log


def _opened(person: Person, request: Upload, has_past: bool) -> events.Opened:
    seats = request.seats
    if "me" not in seats or not all(seat == "me" or seat.startswith("cpu:") for seat in seats):
        message = "`seats` must have `me`, and otherwise only `cpu:LEVEL`."
        raise Refusal("bad_request", message, "not_own_seats")
    wanted = requests.Create(
        id=request.id,
        game=request.game,
        seats=seats,
        options=request.options,
        position=request.position,
        colors=request.colors,
        clock=request.clock,
    )
    # With no rights the table is no club's. A sheltered child's is locked instead.
    alone = person._replace(name=names.outside_clubs(person), rights=NO_RIGHTS)
    opened = opening.create(alone, wanted, request.started_at, luck=0)[0]
    assert isinstance(opened, events.Opened)
    settings = replace(opened.settings, offline=True, chat="off", locked=person.rights.sheltered)
    settings = rated.decide(settings, opening.first_state(wanted), opened.seats, has_past)
    return replace(opened, settings=settings)


def _decide(room: Room, step: str, at: int) -> list[events.Event]:
    if room.ended:
        raise Refusal("bad_request", "The game has already ended.")
    turn = room.last.turn
    assert turn is not None
    match step.split(" ", 1), room.status:
        case ["start"], "waiting":
            # The clocks are not kept, as nobody could check them.
            return [events.Started(turn, room.last.position)]
        case ["move", move], "waiting":
            return play.make(replace(room, status="playing"), move, at)
        case ["move" | "covered" as kind, move], "playing":
            return play.make(room, move, at, covered=kind == "covered")
        case ["hint", move], "playing":
            return coaching.note_hint(room, _hinted(room, move))
        case ["resigned" | "timeout" as reason, seat], "playing":
            return play.retire(room, _in_play(room, seat), reason, at, Environment(at, {}))
        case ["agreed"], "playing":
            return offers.propose(room, room.host, "draw", at)
    raise Refusal("bad_request", f"{step[:40]!r} is no step that can come here.")


def _hinted(room: Room, move: str) -> events.Hinted:
    try:
        return events.Hinted(room.last.position, room.game().play(move).path)
    except IllegalMove as error:
        raise engine.refusal(error) from None


def _in_play(room: Room, seat: str) -> int:
    for number in room.seats_of(room.host):
        if str(number) == seat and room.last.finished[number] is None:
            return number
    raise Refusal("bad_request", "That is no seat of yours that is still in play.", "seat_is_out")
