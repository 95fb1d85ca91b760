"""A room to test with no socket, store or sleep."""

from typing import Any, Self

import msgspec

from hopstar_engine.bots import choose_move
from hopstar_protocol import requests
from hopstar_protocol.encoding import read_request
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine, Membership, Seat, Settings, TimeControl
from hopstar_server.rights import Rights
from hopstar_server.room import chat, deadlines, engine, events, opening, past, state, views
from hopstar_server.room.decide import decide
from hopstar_server.room.environment import Environment, Person

ann, ben, cho, dai = (Person(name.lower(), name) for name in ("Ann", "Ben", "Cho", "Dai"))

CLUB, TOURNAMENT = "CLASS32", "CUP"


def with_rights(person: Person, **rights: Any) -> Person:
    return person._replace(rights=Rights(**rights))


def member(person: Person, chat: str = "text", organiser: bool = False, **rights: Any) -> Person:
    """In the club, Ann is called "Ann 3-2"."""
    membership = Membership(CLUB, "Class 3-2", f"{person.name} 3-2", chat, organiser)
    return with_rights(person, clubs=(membership,), organises=(CLUB,) * organiser, **rights)


class Table:
    """Every event goes through its stored form, as it would in a log. CPUs move only in `wait`."""

    def __init__(self, first: list[events.Event], now: int = 1_000_000) -> None:
        opened, *rest = first
        assert isinstance(opened, events.Opened)
        self.now = now
        self.away: dict[str, int] = {}
        self.said: list[ChatLine] = []
        self.spectators: list[str] = []
        self.outages: list[tuple[int, int]] = []
        self.log: list[tuple[events.Event, int]] = [(opened, now)]
        self.room = state.begin(opened, now)
        self.record(rest)

    @classmethod
    def create(cls, host: Person, *seats: str, luck: int = 0, **fields: Any) -> Self:
        request = read_request(
            {"type": "create", "id": "1", "game": "diamond", "seats": seats} | fields
        )
        assert isinstance(request, requests.Create)
        moved = past.replay(opening.first_state(request), request.moves or ()).moved
        return cls(opening.create(host, request, 1_000_000, luck, moved))

    @classmethod
    def playing(cls, host: Person, *others: Person | str, **fields: Any) -> Self:
        seats = [other if isinstance(other, str) else "open" for other in others]
        table = cls.create(host, "me", *seats, **fields)
        for other in others:
            if isinstance(other, Person):
                table.ask(other, "join")
        return table

    @classmethod
    def of_tournament(cls, *players: Person | None, club: str | None = None, **fields: Any) -> Self:
        """Nobody has come yet, and the table waits a minute. None is a CPU."""
        first = engine.set_up("diamond", {"players": len(players)})
        usual = {"cover_after_ms": 30_000, "clock": TimeControl(per_move_ms=60_000)}
        terms = {"public": False, "chat": "phrases", "cpu_pace_ms": 900, **usual, **fields}
        settings = Settings(tournament=TOURNAMENT, club=club, **terms)
        return cls(opening.for_tournament(first, players, "easy", settings, 1_060_000))

    @property
    def env(self) -> Environment:
        return Environment(self.now, self.away, self.outages, spectators=self.spectators)

    @property
    def ply(self) -> int:
        return self.room.moves.ply

    @property
    def result(self) -> tuple[tuple[int, ...], str] | None:
        return (self.room.ended.places, self.room.ended.reason) if self.room.ended else None

    @property
    def covered(self) -> tuple[int, ...]:
        return views.presence("ROOM", self.room, self.env, 0).covered

    def seat_of(self, person: Person) -> Seat:
        return self.room.seats[self.room.seats_of(person.player)[0]]

    def record(self, new: list[events.Event]) -> Self:
        for event in new:
            stored = msgspec.msgpack.decode(msgspec.msgpack.encode(event), type=events.Event)
            self.room = state.apply(self.room, stored, self.now)
            self.log.append((stored, self.now))
        return self

    def ask(self, person: Person, type: str, **fields: Any) -> Self:
        request: Any = read_request({"type": type, "id": "1", "room": "ROOM"} | fields)
        return self.settle().record(decide(self.room, person, request, self.env))

    def refusal(self, person: Person, type: str, **fields: Any) -> str:
        """The code of the refusal, and its reason if it has one."""
        try:
            self.ask(person, type, **fields)
        except Refusal as refusal:
            return " ".join(filter(None, (refusal.code, refusal.reason)))
        raise AssertionError(f"{type} was not refused")

    def say(self, person: Person, text: str | None = None) -> ChatLine:
        """With no text, a phrase."""
        request = requests.Say(id="1", room="ROOM", text=text, phrase=None if text else "hello")
        self.said.append(chat.say(self.room, person, request, "key", self.env, self.said))
        return self.said[-1]

    def move(self, person: Person, move: str | None = None) -> Self:
        move = move or choose_move(self.room.game(), "normal", seed=1)
        return self.ask(person, "move", ply=self.ply, move=move)

    def answer(self, person: Person, accept: bool) -> Self:
        assert self.room.offer
        return self.ask(person, "answer", offer=self.room.offer.id, accept=accept)

    def disconnect(self, person: Person) -> Self:
        self.away[person.player] = self.now
        return self

    def reconnect(self, person: Person) -> Self:
        del self.away[person.player]
        return self

    def skip(self, seconds: float) -> Self:
        """Let time pass with no node looking."""
        self.now += round(seconds * 1000)
        return self

    def settle(self) -> Self:
        if deadlines.waits_for_a_person(self.room, self.away):
            assert deadlines.next_deadline(self.room, self.env) is None
            assert deadlines.cpu_turn(self.room, self.env) is None
        while due := deadlines.overdue(self.room, self.env):
            self.record(due)
        return self

    def wait(self, seconds: float) -> Self:
        """Let time pass with a node acting on each deadline as it comes."""
        end = self.now + round(seconds * 1000)
        while True:
            turn = deadlines.cpu_turn(self.settle().room, self.env)
            if turn and turn.move_at <= self.now:
                move = choose_move(self.room.game(), turn.level, seed=1)
                self.record(deadlines.cpu_move(self.room, self.room.moves, move, self.env))
                continue
            if self.now == end:
                return self
            deadline = deadlines.next_deadline(self.room, self.env)
            self.now = min(end, turn.move_at if turn else end, deadline.at if deadline else end)


def reason_of(call: Any, *args: Any) -> str | None:
    """Why the call is refused, or None if it is not."""
    try:
        call(*args)
    except Refusal as refusal:
        return refusal.reason or refusal.code
    return None
