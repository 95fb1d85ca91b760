"""Every entry that was ever committed, lost ones too, with the room that it should lead to."""

from collections import Counter
from typing import NamedTuple

from hopstar_engine import IllegalMove, new_game
from hopstar_server.node.rooms import entries
from hopstar_server.room import events, state, views


class Commit(NamedTuple):
    """`games` has the engine's state at each ply, and `keys` the requests up to here."""

    before: str
    room: state.Room
    games: tuple
    keys: frozenset


class Ledger:
    def __init__(self):
        self.commits = {}
        self.keys = {}
        """The rooms in which each request has taken effect."""
        self.happenings = Counter()
        self.violations = []

    def require(self, condition, violation):
        """Kept for later, as the node would swallow an exception."""
        if not condition:
            self.violations.append(violation)
        return condition

    def snapshot(self, code, mark):
        return views.snapshot(code, mark, self.commits[mark].room)

    def record(self, code, tip, stored, repair=False):
        before = entries.mark(tip)
        if repair:
            marks = (entries.mark(entry.tip) for entry in entries.decode(tip, stored))
            self.require(all(mark in self.commits for mark in marks), "a repair made up an entry")
            self.happenings["repaired"] += 1
            return
        for entry in entries.decode(tip, stored):
            mark = entries.mark(entry.tip)
            self.commits[mark] = self._following(before, entry)
            self.happenings[_happening(entry.event)] += 1
            if entry.key:
                self.keys.setdefault(entry.key, set()).add(code)
            before = mark

    def _following(self, before, entry):
        event, keys = entry.event, frozenset([entry.key] if entry.key else [])
        if isinstance(event, events.Opened):
            game = new_game(event.game, event.options, event.first.position)
            return Commit(before, state.begin(event, entry.at), (game,), keys)
        _, room, games, earlier = self.commits[before]
        self.require(not keys & earlier, "a request took effect twice")
        if isinstance(event, events.Moved):
            games = (*games, self._refereed(room, games, event))
        elif isinstance(event, events.Undone):
            games = games[: event.ply + 1]
        return Commit(before, state.apply(room, event, entry.at), games, keys | earlier)

    def _refereed(self, room, games, moved):
        in_turn = (room.status, len(games) - 1, games[-1].turn) == (
            "playing",
            moved.ply,
            moved.seat,
        )
        self.require(in_turn, "a move was made out of turn")
        try:
            return games[-1].play(moved.move)
        except IllegalMove:
            self.violations.append("a move was illegal")
            return games[-1]


def _happening(event):
    match event:
        case events.Seated():
            return event.change
        case events.Ended():
            return f"ended: {event.reason}"
        case events.Moved(covered=True):
            return "covered"
        case events.Opened(starts_at=int()):
            return "matched"
        case _:
            return type(event).__name__.lower()
