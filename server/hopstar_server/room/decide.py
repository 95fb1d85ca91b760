"""From a request to the events that it causes, or to a refusal."""

from hopstar_protocol import requests
from hopstar_server.room import events, moderation, offers, organising, play, seating
from hopstar_server.room.environment import Environment, Person
from hopstar_server.room.state import Room

Command = (
    requests.Move
    | requests.Join
    | requests.Leave
    | requests.Start
    | requests.Assign
    | requests.Configure
    | requests.Remove
    | requests.Adjudicate
    | requests.Resign
    | requests.Propose
    | requests.Answer
)


def decide(room: Room, person: Person, request: Command, env: Environment) -> list[events.Event]:
    player, now = person.player, env.now
    match request:
        case requests.Move():
            return play.move(room, player, request, now)
        case requests.Resign():
            return play.resign(room, player, request.seat, env)
        case requests.Join():
            return seating.join(room, person, request, env)
        case requests.Leave():
            room.require_friendly()
            return seating.leave(room, player, env)
        case requests.Propose():
            return offers.propose(room, player, request.kind, now)
        case requests.Answer():
            return offers.answer(room, player, request, now)
        case requests.Start():
            room.require_host(person)
            room.require_friendly()
            return seating.fill(room, request.level, env.with_present(player))
        case requests.Assign():
            room.require_host(person)
            room.require_friendly()
            return seating.assign(room, request, env.with_present(player))
        case requests.Configure():
            room.require_host(person)
            return moderation.configure(room, person, request, env)
        case requests.Remove():
            room.require_host(person)
            return moderation.remove(room, person, request.player, env)
        case requests.Adjudicate():
            return organising.adjudicate(room, person, env)
