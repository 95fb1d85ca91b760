"""What in a room's log is news, and whom to tell of it."""

from collections.abc import Iterator

from hopstar_server.archive.rows import Notice
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.room import clocks, erasing, events
from hopstar_server.room.state import Room

_TURNS = events.Moved, events.Started, events.Undone
_SEAT_NEWS = "joined", "left", "assigned", "removed", "resigned", "timeout", "forfeit"
_HURRY_WITH_PART_LEFT = 6


class News:
    """Shown each entry of a log in turn. The notices then depend on the log alone."""

    def __init__(self, opened_at: int) -> None:
        self.seq, self.at = 1, opened_at
        """Of the last event that a player would care about."""
        self._turn_seq = 0
        self._clock_seq = 0
        """When the clock first ran in this turn."""
        self._joined_seq = 0
        self._joiner: int | None = None
        """The seat that was last taken, unless somebody has moved since."""

    def note(self, entry: Entry, room: Room) -> None:
        event, seq = entry.event, entry.tip.seq
        if isinstance(event, _TURNS):
            self.seq, self.at, self._turn_seq, self._clock_seq = seq, entry.at, seq, 0
            if not isinstance(event, events.Started):
                self._joiner = None
        elif isinstance(event, events.Ended):
            self.seq, self.at = seq, event.at
        elif isinstance(event, events.Seated) and event.change in _SEAT_NEWS:
            self.seq, self.at, self._joined_seq = seq, entry.at, seq
            self._joiner = event.seat if event.change == "joined" else None
        elif isinstance(event, events.Offered) and event.offer:
            self.seq, self.at = seq, entry.at
        if not self._clock_seq and room.clocks and room.clocks.since is not None:
            self._clock_seq = seq

    def notices(self, room: Room) -> Iterator[Notice]:
        people = {seat.player for seat in room.seats if seat.kind != "open" and seat.player}
        if room.ended:
            # Whoever has resigned and gone needs no word of it.
            absent = (room.seats[number] for number in room.ended.absent)
            quitters = room.resigned if room.ended.reason != "timeout" else ()
            told = {seat.player for seat in absent} - {room.seats[n].player for n in quitters}
            for player in people & told:
                if not erasing.is_blank(player):
                    yield Notice(player, "ended", self.seq)
        elif room.status == "playing" or not room.settings.matched or room.opened.previous:
            yield from self._invitations(room)
            yield from self._arrival_and_turn(room)
            yield from self._hurry(room)

    def _invitations(self, room: Room) -> Iterator[Notice]:
        inviter = next((seat for seat in room.seats if seat.kind == "person"), None)
        # The maker of a rematch sits down in its second event, and until then nobody invites.
        seq = 2 if room.opened.previous else 1
        for player in {seat.player for seat in room.seats if seat.kind == "open"}:
            if player and inviter and not room.settings.tournament:
                yield Notice(player, "invited", seq, name=inviter.name)

    def _arrival_and_turn(self, room: Room) -> Iterator[Notice]:
        people = {seat.player for seat in room.seats if seat.kind == "person" and seat.player}
        to_move = _person_to_move(room)
        if self._joiner is not None:
            joiner = room.seats[self._joiner]
            for player in people - {joiner.player}:
                is_first = player == to_move and self._turn_seq > self._joined_seq
                kind = "joined.turn" if is_first else "joined"
                yield Notice(player, kind, self._joined_seq, name=joiner.name)
            if self._turn_seq > self._joined_seq:
                return
        if to_move is None or people == {to_move}:
            return
        # Somebody who was told of a turn that a CPU then took for them is not told of each.
        last_own = next((one for one in room.moves.backwards() if one.seat == room.turn), None)
        mover = room.seats[room.moves.seat] if room.moves.ply else None
        if not (last_own and last_own.covered):
            name = mover.name if mover and mover.player != to_move else None
            yield Notice(to_move, "turn", self._turn_seq, name=name)

    def _hurry(self, room: Room) -> Iterator[Notice]:
        player, out_at, control = _person_to_move(room), clocks.runs_out_at(room), room.clocks
        if room.is_slow and player and out_at and control and room.turn is not None:
            warning_ms = control.left_ms[room.turn] // _HURRY_WITH_PART_LEFT
            yield Notice(player, "hurry", self._clock_seq, out_at - warning_ms)


def _person_to_move(room: Room) -> str | None:
    seat = None if room.turn is None else room.seats[room.turn]
    return seat.player if seat and seat.kind == "person" else None
