"""What may be said at a table where children play, and who hears it."""

from collections.abc import Sequence

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine, Settings
from hopstar_server.room import admission, names
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room
from hopstar_server.screening import DEFAULT, Screen, has_link

_STRICTEST_FIRST = "off", "phrases", "text"
# A phone number may be typed a few digits to a line.
_RUN_ON_LINES, _RUN_ON_MS = 2, 60_000
_FAULTS = {
    "abuse": "That has words that are not allowed here.",
    "contact": "Contact and personal details may not be given or asked for here.",
}


def say(
    room: Room,
    person: Person,
    request: requests.Say,
    key: str,
    env: Environment,
    earlier: Sequence[ChatLine] = (),
) -> ChatLine:
    admission.require_welcome(room, person)
    settings, organises = room.settings, room.is_organiser(person)
    allowed = "text" if organises else mode(settings, person)
    if allowed == "off":
        raise Refusal("not_allowed", "Chat is off here.", "chat_off")
    if request.text is not None:
        if allowed != "text":
            raise Refusal("not_allowed", "Only the phrases may be used here.", "phrases_only")
        if has_link(request.text):
            raise Refusal("not_allowed", "Links are not allowed in the chat.", "no_links")
        if _is_screened(room, person):
            require_clean(request.text, env.screen)
            _require_no_run_on(person, request.text, env, earlier)
    seat = next(iter(room.seats_of(person.player) or room.kept_for(person.player)), None)
    spectators_name = names.of(person, settings, env.screen) if allowed == "text" else None
    name = spectators_name if seat is None else room.seats[seat].name
    said = request.text, request.phrase
    return ChatLine(key, env.now, person.player, name, seat, *said, organiser=organises)


def mode(settings: Settings, person: Person) -> str:
    """A club's rule holds at its own tables, and follows its cards to any other."""
    club = person.rights.membership(settings.club or person.rights.card)
    return strictest(settings.chat, club.chat if club else "text")


def strictest(*modes: str) -> str:
    """A mode from a later version counts as the phrases."""
    known = (one if one in _STRICTEST_FIRST else "phrases" for one in modes)
    return min(known, key=_STRICTEST_FIRST.index)


def require_clean(text: str, screen: Screen, name: bool = False) -> None:
    if fault := screen.fault(text, name=name):
        raise Refusal("not_allowed", _FAULTS[fault], fault)


def hears(room: Room, person: Person, line: ChatLine) -> bool:
    """What was said before the room was made public was not meant for those who then come."""
    if line.at < room.public_since:
        return False
    if line.organiser and room.settings.club:
        return True
    if line.player in person.rights.blocked or not _suits_card(person, line):
        return False
    return not is_withheld(line) or room.status != "playing" or not room.seats_of(person.player)


def is_withheld(line: ChatLine) -> bool:
    """Spectators must not help or heckle, so players hear them only outside the game."""
    return line.seat is None and not line.organiser


def _suits_card(person: Person, line: ChatLine) -> bool:
    """Friends' tables are not screened, so a child who may sit at one is spared here."""
    card = person.rights.membership(person.rights.card)
    if card is None or line.text is None:
        return card is None or card.chat != "off"
    return card.chat == "text" and not DEFAULT.fault(line.text)


def _is_screened(room: Room, person: Person) -> bool:
    """Friends at a table of their own may say what they like, and so may a teacher."""
    if room.settings.club:
        return not room.is_organiser(person)
    return names.among_strangers(room.settings) or person.rights.card is not None


def _require_no_run_on(
    person: Person, text: str, env: Environment, earlier: Sequence[ChatLine]
) -> None:
    own = (one for one in earlier if one.player == person.player and one.at > env.now - _RUN_ON_MS)
    before = [one.text for one in own if one.text][-_RUN_ON_LINES:]
    if before and env.screen.fault("\n".join([*before, text])) == "contact":
        raise Refusal("not_allowed", _FAULTS["contact"], "contact")


def rematch_partner(room: Room) -> str | None:
    """The code of the room at the other end of a rematch that may still be waiting to start."""
    return room.opened.previous if room.status == "waiting" else room.rematch


def is_shared(one: Room, other: Room) -> bool:
    """Until a rematch starts, the table's people are spread over two rooms and talk in both."""
    return "waiting" in (one.status, other.status) and one.settings.public == other.settings.public
