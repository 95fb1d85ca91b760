"""A room's state, and how each event changes it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from hopstar_engine import IllegalMove, State, new_game
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import Clocks, Frame, Offer, Seat, Settings, Status
from hopstar_server.room import events, names
from hopstar_server.room.environment import Person
from hopstar_server.room.moves import MoveList

NO_HOST = ""
"""The host of a tournament's table, and of one that the operator has closed."""


class Asked(Struct, frozen=True):
    """How many offers in a row a seat has made without success, and when it made the last."""

    times: int
    at: int


class Room(Struct, frozen=True, gc=False):
    opened: events.Opened
    opened_at: int
    seq: int
    status: Status
    seats: tuple[Seat, ...]
    host: str
    settings: Settings
    moves: MoveList
    last: Frame
    turn_since: int
    clocks: Clocks | None = None
    timed_at: int = 0
    owed: tuple[int, ...] = ()
    """How many of each seat's next moves earn no increment. Empty if none."""
    held: bool = False
    """Whether any seat is `late`."""
    public_since: int = 0
    offer: Offer | None = None
    asked: Mapping[int, Asked] = {}
    undone_seq: int = 0
    past_plies: int = 0
    """How many of the moves were made before the start, and so on no clock."""
    resigned: tuple[int, ...] = ()
    lineup: tuple[Seat, ...] = ()
    """In a rated game, the seats as they were once each had had a turn."""
    longest_turn_ms: int = 0
    """Kept only in a rated game."""
    removed: frozenset[str] = frozenset()
    barred: tuple[str, ...] = ()
    guests: tuple[str, ...] = ()
    resumed_at: int = 0
    """When the last pause ended."""
    keys: Mapping[str, bytes] = {}
    hints: frozenset[events.Hinted] = frozenset()
    ended: events.Ended | None = None
    rematch: str | None = None

    @property
    def turn(self) -> int | None:
        return self.last.turn if self.status == "playing" else None

    @property
    def forfeited(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.forfeited)

    @property
    def is_slow(self) -> bool:
        return self.settings.pace == "slow"

    @property
    def starts_at(self) -> int | None:
        """When the table stops waiting for its players. After a pause they have as long again."""
        planned = self.opened.starts_at
        if planned is None or self.status != "waiting" or self.settings.paused:
            return None
        return planned + max(0, self.resumed_at - self.opened_at)

    @property
    def is_closed(self) -> bool:
        """By the operator."""
        return self.host == NO_HOST and self.settings.locked

    def is_organiser(self, person: Person) -> bool:
        organises = () if self.is_closed else person.rights.organises
        return self.settings.club in organises or self.settings.tournament in organises

    def seats_of(self, player: str) -> list[int]:
        """The seats that the player has sat down in, resigned ones too."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.player == player and seat.kind != "open"
        ]

    def kept_for(self, player: str) -> list[int]:
        """The seats of a rematch or a challenge that the player has not yet accepted."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.player == player and seat.kind == "open"
        ]

    def start(self) -> State:
        return new_game(self.opened.game, self.opened.options, self.opened.first.position)

    def game(self) -> State:
        """The engine's state, worked out only when a rule is needed."""
        try:
            state = self.moves.state(self.start)
            if state.position == self.last.position:
                return state
        except IllegalMove:
            pass
        # The rules have changed since these moves were made. What was recorded stands.
        recorded = new_game(self.opened.game, self.opened.options, self.last.position)
        return self.moves.remember(recorded)

    def require_seated(self, player: str) -> list[int]:
        seats = self.seats_of(player)
        if not seats:
            raise Refusal("not_allowed", "You have no seat in this room.", "not_seated")
        return seats

    def require_host(self, person: Person) -> None:
        if person.player != self.host and not self.is_organiser(person):
            raise Refusal("not_allowed", "Only the host may do that.", "not_host")

    def require_friendly(self) -> None:
        if self.settings.tournament:
            raise Refusal("not_allowed", "That cannot be done in a tournament.", "tournament")

    def require_unrated(self) -> None:
        if self.settings.rated:
            raise Refusal("not_allowed", "That cannot be done in a rated game.", "rated")

    def require_not_closed(self) -> None:
        if self.is_closed:
            raise Refusal("not_allowed", "The operator has closed this table.", "closed")

    def require_unpaused(self) -> None:
        if self.settings.paused:
            raise Refusal("not_allowed", "The organiser has paused the game.", "paused")

    def require_own_table(self) -> None:
        if self.settings.matched:
            raise Refusal("not_allowed", "A quick match's table cannot be changed.", "matched")

    def require_waiting(self) -> None:
        if self.status != "waiting":
            raise Refusal("not_allowed", "The game has already started.", "already_started")

    def require_turn(self) -> int:
        """The seat to move."""
        turn = self.turn
        if turn is None:
            why = "has not started" if self.status == "waiting" else "has ended"
            raise Refusal("not_your_turn", f"The game {why}.")
        return turn

    def require_own_turn(self, player: str) -> None:
        seat = self.seats[self.require_turn()]
        if seat.player != player or seat.kind != "person":
            raise Refusal("not_your_turn", f"It is seat {self.turn}'s turn.")

    def require_ended(self) -> None:
        if self.status != "ended":
            raise Refusal("not_allowed", "The game has not ended.", "not_ended")

    def require_seat_number(self, seat: int) -> None:
        if seat >= len(self.seats):
            raise Refusal("bad_request", f"`seat` must be from 0 to {len(self.seats) - 1}.")


def begin(opened: events.Opened, at: int) -> Room:
    return Room(
        opened=opened,
        opened_at=at,
        seq=1,
        status="waiting",
        seats=names.screened(opened.settings, opened.seats),
        host=opened.host,
        settings=opened.settings,
        moves=MoveList(),
        last=opened.first,
        turn_since=at,
        removed=frozenset(opened.removed),
        barred=opened.barred,
        guests=opened.guests,
    )


def apply(room: Room, event: events.Event, at: int) -> Room:
    seq = room.seq + 1
    match event:
        case events.Moved():
            return move(room, event, at)
        case events.Seated():
            return _reseat(replace(room, seq=seq), event)
        case events.Configured(hint=events.Hinted() as hint):
            return replace(room, seq=seq, hints=room.hints | {hint})
        case events.Configured():
            return _configure(replace(room, seq=seq), event.settings, at)
        case events.Admission():
            return replace(room, seq=seq, barred=event.barred, guests=event.guests)
        case events.KeyIssued():
            return replace(room, seq=seq, keys={**room.keys, event.player: event.digest})
        case events.Started():
            started = replace(room, seq=seq, status="playing", past_plies=room.moves.ply)
            return replace(started, clocks=event.clocks, turn_since=at)
        case events.Timed():
            return replace(room, seq=seq, clocks=event.clocks, timed_at=at)
        case events.Offered():
            return _offer(replace(room, seq=seq), event.offer, at)
        case events.Undone():
            return _undo(replace(room, seq=seq, undone_seq=seq, turn_since=at), event)
        case events.Ended():
            return _end(replace(room, seq=seq), event)
        case events.Rematched():
            return replace(room, seq=seq, rematch=event.next)
        case events.Opened():
            raise ValueError("a room is opened only once")


def move(room: Room, event: events.Moved, at: int) -> Room:
    last = Frame(
        event.position,
        event.turn,
        event.finished,
        event.facts,
        event.seat,
        event.move,
        event.path,
        event.covered,
    )
    moves = room.moves.then(event.seat, event.move, event.covered)
    if room.settings.rated:
        lineup = room.seats if moves.ply == len(room.seats) else room.lineup
        longest = max(room.longest_turn_ms, at - room.turn_since)
        room = replace(room, lineup=lineup, longest_turn_ms=longest)
    if room.owed:
        owed = tuple(max(0, count - (seat == event.seat)) for seat, count in enumerate(room.owed))
        room = replace(room, owed=owed if any(owed) else ())
    return replace(
        room, seq=room.seq + 1, moves=moves, last=last, clocks=event.clocks, turn_since=at
    )


def _configure(room: Room, settings: Settings, at: int) -> Room:
    if settings.public > room.settings.public:
        room = replace(room, public_since=at)
    if settings.paused < room.settings.paused:
        room = replace(room, resumed_at=at)
    return replace(room, settings=settings, seats=names.screened(settings, room.seats))


def _reseat(room: Room, event: events.Seated) -> Room:
    former = None if event.seat is None else room.seats[event.seat].player
    if event.seat is not None and event.finished:
        last = replace(room.last, finished=event.finished)
        room = replace(room, resigned=(*room.resigned, event.seat), last=last)
    if event.change == "removed" and former:
        room = replace(room, removed=room.removed | {former})
    seated = {seat.player for seat in event.seats}
    keys = {player: digest for player, digest in room.keys.items() if player in seated}
    seats, held = names.screened(room.settings, event.seats), any(s.late for s in event.seats)
    return replace(room, seats=seats, host=event.host, keys=keys, held=held)


def _offer(room: Room, offer: Offer | None, at: int) -> Room:
    if offer and offer.id == room.seq:
        before = room.asked.get(offer.seat)
        asked = Asked(before.times + 1 if before else 1, at)
        room = replace(room, asked={**room.asked, offer.seat: asked})
    return replace(room, offer=offer)


def _undo(room: Room, event: events.Undone) -> Room:
    return replace(
        room,
        moves=room.moves.cut(event.ply),
        past_plies=min(room.past_plies, event.ply),
        last=event.last,
        clocks=event.clocks,
        owed=event.owed,
        offer=None,
        asked={seat: asked for seat, asked in room.asked.items() if seat != event.seat},
    )


def _end(room: Room, event: events.Ended) -> Room:
    last = replace(room.last, position=event.position, turn=None, finished=event.places)
    return replace(room, status="ended", ended=event, last=last, clocks=event.clocks, offer=None)


def apply_all(room: Room, decided: Iterable[events.Event], at: int) -> Room:
    """For a decision of several steps, each of which depends on the last."""
    for event in decided:
        room = apply(room, event, at)
    return room
