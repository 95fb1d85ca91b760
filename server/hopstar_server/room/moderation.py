"""The host's say over a table: its settings, its lock and who must go. And the operator's."""

from msgspec import UNSET
from msgspec.structs import replace

from hopstar_protocol import requests
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Seat, Settings
from hopstar_server.room import chat, events, names, offers, organising, rated, seating
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import NO_HOST, Room, apply_all

GUESTS = 200
_BARRED = 200


def configure(
    room: Room, person: Person, request: requests.Configure, env: Environment
) -> list[events.Event]:
    room.require_own_table()
    settings = _settings(room, person, request)
    if settings == room.settings:
        return []
    decided: list[events.Event] = [events.Configured(settings)]
    if settings.locked > room.settings.locked:
        decided.append(events.Admission(room.barred, tuple(env.spectators[:GUESTS])))
    seats = names.screened(settings, room.seats, env.screen)
    if seats != room.seats:
        decided.append(events.Seated(seats, room.host, "renamed"))
    return _taking_charge(room, person, decided, env)


def remove(room: Room, person: Person, player: str, env: Environment) -> list[events.Event]:
    room.require_own_table()
    if player in person.ids:
        raise Refusal("bad_request", "`player` must be somebody else.")
    if player in room.barred:
        return []
    if len(room.barred) >= _BARRED:
        message = f"{_BARRED} have been removed from this table. Lock it instead."
        raise Refusal("not_allowed", message, "too_many_removed")
    # Or whoever was losing would send the winner away.
    if rated.is_at_stake(room, player) and not _is_referee(room, person):
        room.require_unrated()
    barred = events.Admission((*room.barred, player), room.guests)
    decided = _unseat(room, player, env)
    # A log's last entry says whether its game has ended.
    ending = [decided.pop()] if decided and isinstance(decided[-1], events.Ended) else []
    return [*_taking_charge(room, person, [*decided, barred], env), *ending]


def close(room: Room, env: Environment) -> list[events.Event]:
    """The operator's last word: the game ends, and nobody can speak, come in or open it again."""
    settings = replace(room.settings, public=False, chat="off", locked=True, paused=False)
    if room.is_closed:
        return []
    decided: list[events.Event] = [
        events.Configured(settings),
        events.Seated(room.seats, NO_HOST, "host"),
        events.Admission(room.barred),
    ]
    return [*decided, *organising.stop(apply_all(room, decided, env.now), "closed", env)]


def _settings(room: Room, person: Person, request: requests.Configure) -> Settings:
    settings = room.settings
    if (request.public, request.cover_after_ms, request.hints, request.locked) != (UNSET,) * 4:
        room.require_friendly()
    if request.hints or request.cover_after_ms:
        room.require_unrated()
    if request.public is not UNSET:
        require_private_if_club(request.public, settings.club)
        going_public = request.public and not settings.public
        mode = chat.strictest("phrases", settings.chat) if going_public else settings.chat
        # Whoever came from the lobby is no less a stranger once the table has left it.
        screened = settings.screened or settings.public > request.public
        settings = replace(settings, public=request.public, chat=mode, screened=screened)
    if request.chat is not UNSET:
        settings = replace(settings, chat=request.chat)
        if settings.club and chat.mode(settings, person) != request.chat:
            raise Refusal("not_allowed", "The club does not allow that chat.", "club_chat")
    if request.cover_after_ms is not UNSET:
        if room.is_slow and request.cover_after_ms is not None:
            raise Refusal("bad_request", "`cover_after_ms` must be null in a slow game.")
        settings = replace(settings, cover_after_ms=request.cover_after_ms)
    if request.hints is not UNSET:
        settings = replace(settings, hints=request.hints)
    if request.locked is not UNSET:
        settings = replace(settings, locked=request.locked)
    return settings


def require_private_if_club(public: bool, club: str | None) -> None:
    if public and club:
        raise Refusal("not_allowed", "A club's table cannot be public.", "club_table")


def _is_referee(room: Room, person: Person) -> bool:
    return room.is_organiser(person) and not room.seats_of(person.player)


def _unseat(room: Room, player: str, env: Environment) -> list[events.Event]:
    theirs = [
        number
        for number, seat in enumerate(room.seats)
        if seat.player == player and room.last.finished[number] is None
    ]
    if not theirs:
        return []
    if room.settings.tournament or rated.is_at_stake(room, player):
        return organising.forfeit(room, theirs, env) if room.status == "playing" else []
    vacant = Seat("open", "") if room.status == "waiting" else seating.stand_in("")
    vacated = {number: replace(vacant, color=room.seats[number].color) for number in theirs}
    return [*seating.change(room, vacated, "removed", env), *offers.lapse(room)]


def _taking_charge(
    room: Room, person: Person, decided: list[events.Event], env: Environment
) -> list[events.Event]:
    """An organiser who steps in becomes the host, so that a pupil cannot undo what they did."""
    if room.host in (person.player, NO_HOST):
        return decided
    return [*decided, events.Seated(apply_all(room, decided, env.now).seats, person.player, "host")]
