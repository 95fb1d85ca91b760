"""What may be said at a table where children play, and who hears it."""

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine
from hopstar_server.room import names
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room
from hopstar_server.screening import has_link


def say(room: Room, person: Person, request: requests.Say, key: str, now: int) -> ChatLine:
    room.require_welcome(person.player)
    if request.text is not None:
        if room.settings.chat != "text":
            raise Refusal("not_allowed", "Only the phrases may be used here.", "phrases_only")
        if has_link(request.text):
            raise Refusal("not_allowed", "Links are not allowed in the chat.", "no_links")
    seat = next(iter(room.seats_of(person.player) or room.kept_for(person.player)), None)
    spectators_name = (
        None if room.settings.chat != "text" else names.shown(room.settings, person.name)
    )
    name = spectators_name if seat is None else room.seats[seat].name
    return ChatLine(key, now, person.player, name, seat, request.text, request.phrase)


def hears(room: Room, player: str, line: ChatLine) -> bool:
    """Spectators must not help or heckle, so players hear them only outside the game.

    What was said before the room was made public was not meant for those who then come.
    """
    if line.at < room.public_since:
        return False
    return line.seat is not None or room.status != "playing" or not room.seats_of(player)


def rematch_partner(room: Room) -> str | None:
    """The code of the room at the other end of a rematch that may still be waiting to start."""
    return room.opened.previous if room.status == "waiting" else room.rematch


def is_shared(one: Room, other: Room) -> bool:
    """Until a rematch starts, the table's people are spread over two rooms and talk in both."""
    return "waiting" in (one.status, other.status) and one.settings.public == other.settings.public
