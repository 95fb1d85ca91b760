"""What a messenger shows of a room's link: who invites, and to what."""

import asyncio
import re
from collections.abc import Sequence
from typing import NamedTuple

from hopstar_engine.games import find_game
from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Seat
from hopstar_server import words
from hopstar_server.features import reading
from hopstar_server.features.caller import Caller
from hopstar_server.room.state import Room

_PATIENCE_SECONDS = 1
_JAPANESE = re.compile("[\u3041-\u30ff\u4e00-\u9fff\uff66-\uff9f]")


class Invitation(NamedTuple):
    """`ply` tells one picture of the room from the next."""

    room: str
    ply: int
    title: str
    description: str


async def describe(
    caller: Caller, request: requests.RoomRequest, languages: Sequence[str]
) -> Invitation | None:
    """None if the room cannot be read at once, for any reason: its page must load all the same.

    `languages` are the reader's, best first. Most crawlers have none, or their maker's.
    """
    # The reading goes on after the time is up, so that a wrong code is always counted.
    task = caller.node.context.spawn(_read(caller, request))
    await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
    if not task.done() or task.cancelled() or task.exception() or not (found := task.result()):
        return None
    code, _, room = found
    if any(_JAPANESE.search(seat.name or "") for seat in room.seats):
        languages = ["ja"]
    if language := next((each for each in languages if each in ("en", "ja")), None):
        title, description = _title(room, language), _description(room, language)
    else:
        title, description = _title(room, "en"), _title(room, "ja")
    return Invitation(code, room.moves.ply, title, description)


async def _read(caller: Caller, request: requests.RoomRequest) -> tuple[str, str, Room] | None:
    try:
        return await reading.room(caller, request)
    except Refusal:
        return None


def _title(room: Room, language: str) -> str:
    game = words.text(language, f"{room.opened.game}.name")
    if room.status != "waiting":
        colors = find_game(room.opened.game).sides or [seat.color for seat in room.seats]
        names = (_name(*seated, language) for seated in zip(room.seats, colors, strict=True))
        players = words.text(language, "preview.versus").join(names)
        return words.text(language, "preview.game", game=game, players=players)
    host = next((seat.name for seat in room.seats if seat.player == room.host), None)
    if host and host.strip():
        return words.text(language, "preview.invites", game=game, name=host)
    return words.text(language, "preview.invited", game=game)


def _description(room: Room, language: str) -> str:
    is_slow_invitation = room.status == "waiting" and room.settings.pace == "slow"
    return words.text(language, "preview.slow" if is_slow_invitation else f"preview.{room.status}")


def _name(seat: Seat, color: str, language: str) -> str:
    if seat.kind == "cpu" and not seat.player:
        return words.text(language, "preview.cpu")
    return (seat.name or "").strip() or words.text(language, f"color.{color}")
