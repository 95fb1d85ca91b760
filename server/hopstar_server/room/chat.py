"""What may be said at a table where children play, and who hears it."""

import re
import unicodedata

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine
from hopstar_server.room.environment import Person
from hopstar_server.room.state import Room

# Browsers take the ideographic full stop for a dot. Refusing "ok.thanks" is the lesser harm.
_LINK = re.compile(
    r"://|[a-z0-9](?:[.。]|[(\[]\s*(?:\.|dot)\s*[)\]])[a-z]{2}|\w\.[a-z]{2}|\d+(?:[.。]\d+){3}"
)


def say(room: Room, person: Person, request: requests.Say, key: str, now: int) -> ChatLine:
    room.require_welcome(person.player)
    if request.text is not None:
        if room.settings.chat != "text":
            raise Refusal("not_allowed", "Only the phrases may be used here.", "phrases_only")
        if _has_link(request.text):
            raise Refusal("not_allowed", "Links are not allowed in the chat.", "no_links")
    seat = next(iter(room.seats_of(person.player)), None)
    spectators_name = None if room.settings.chat != "text" else shown_name(room, person)
    name = spectators_name if seat is None else room.seats[seat].name
    return ChatLine(key, now, person.player, name, seat, request.text, request.phrase)


def hears(room: Room, player: str, line: ChatLine) -> bool:
    """Spectators must not help or heckle, so players hear them only outside the game.

    What was said before the room was made public was not meant for those who then come.
    """
    if line.at < room.public_since:
        return False
    return line.seat is not None or room.status != "playing" or not room.seats_of(player)


def shown_name(room: Room, person: Person) -> str | None:
    """Among strangers a name may no more be a link than a line of chat may."""
    among_strangers = room.settings.public or room.settings.matched
    return None if among_strangers and _has_link(person.name or "") else person.name


def _has_link(text: str) -> bool:
    folded = unicodedata.normalize("NFKC", text).casefold()
    visible = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return _LINK.search(visible) is not None
