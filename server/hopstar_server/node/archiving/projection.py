"""From a room's log to what the archive keeps of it. This runs in the archive's process."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hopstar_protocol.history import GameSummary
from hopstar_protocol.values import Seat
from hopstar_server.archive.rows import Game, Member, RatedPlace
from hopstar_server.node.archiving.notices import News
from hopstar_server.node.rooms import entries
from hopstar_server.node.rooms.entries import Entry
from hopstar_server.room import clocks, deadlines, erasing, events, names, rated, state
from hopstar_server.room.state import Room
from hopstar_server.store.contract import EMPTY, Unreadable


class Reading(NamedTuple):
    """A room's whole log, and who has a line in its chat, as the store had them at `at`."""

    room: str
    at: int
    stored: Sequence[bytes]
    speakers: Collection[str] = ()


class Projection(NamedTuple):
    game: Game
    last_at: int
    """When the log last grew."""
    deadline: int | None
    """When the room must be opened if nobody is watching it."""


def project_all(readings: Sequence[Reading]) -> list[Projection | None]:
    """None stands for a log that cannot be read."""
    return list(map(_project_if_readable, readings))


def project(reading: Reading) -> Projection:
    log = list(entries.decode(EMPTY, reading.stored))
    room, news = _fold(log)
    mentioned = erasing.mentioned(entry.event for entry in log).union(reading.speakers)
    people = (_member(room, one, news.seq) for one in mentioned if not erasing.is_blank(one))
    game = Game(
        summary=_summary(reading.room, room, news.at),
        opened_at=room.opened_at,
        seq=room.seq,
        head=log[-1].tip.head,
        read_at=reading.at,
        members=(*people, *_cpus(room)),
        notices=tuple(news.notices(room)),
        log=entries.pack(reading.stored) if room.ended else None,
        club=room.settings.club,
        tournament=room.settings.tournament,
        forfeits=room.forfeited,
        rated_places=tuple(_rated_places(room)),
    )
    return Projection(game, log[-1].at, deadlines.unwatched_deadline(room))


def project_archived(packed: bytes) -> Game | None:
    """None stands for a log that cannot be read."""
    try:
        return project(Reading("", 0, entries.unpack(packed))).game
    except Unreadable:
        return None


def blank_out(stored: Sequence[bytes], players: Collection[str]) -> list[bytes]:
    """The log without these players, or no entries if it is nobody else's."""
    log = list(entries.decode(EMPTY, stored))
    if not erasing.has_others(_fold(log)[0], players):
        return []
    tip, blanked = EMPTY, []
    for entry, event in zip(
        log, erasing.blank_out([one.event for one in log], players), strict=True
    ):
        (new,), _ = entries.encode(tip, [event], entry.at, entry.key)
        tip = new.tip
        blanked.append(new.stored)
    return blanked


def _project_if_readable(reading: Reading) -> Projection | None:
    try:
        return project(reading)
    except Unreadable:
        return None


def _fold(log: Sequence[Entry]) -> tuple[Room, News]:
    first, *rest = log
    reopened = any(isinstance(entry.event, events.Opened) for entry in rest)
    if reopened or not isinstance(first.event, events.Opened):
        raise Unreadable.damaged()
    room, news = state.begin(first.event, first.at), News(first.at)
    for entry in rest:
        room = state.apply(room, entry.event, entry.at)
        news.note(entry, room)
    return room, news


def _summary(code: str, room: Room, updated_at: int) -> GameSummary:
    ended = room.ended
    return GameSummary(
        room=code,
        game=room.opened.game,
        options=room.opened.options,
        status=room.status,
        pace=room.settings.pace,
        seats=room.seats,
        ply=room.moves.ply,
        turn=room.turn,
        my_turn=False,
        position=room.last.position,
        deadline=clocks.runs_out_at(room),
        places=ended.places if ended else None,
        reason=ended.reason if ended else None,
        updated_at=updated_at,
        rated=room.settings.rated,
        unrated=room.settings.unrated,
        strangers=names.among_strangers(room.settings),
        offline=room.settings.offline,
    )


def _member(room: Room, player: str, news_seq: int) -> Member:
    sat, kept = room.seats_of(player), room.kept_for(player)
    hosts = player == room.host and not room.ended
    # Somebody who waits for a quick match is looking at it, or has given it up.
    is_search = room.settings.matched and room.status == "waiting" and not room.opened.previous
    if is_search or not (sat or kept or hosts):
        return Member(player)
    name = next((room.seats[number].name for number in sat + kept), None)
    if ended := room.ended:
        unseen = not set(sat).isdisjoint(ended.absent)
        # Somebody who has played several sides of a shared device has neither won nor lost.
        place = ended.places[sat[0]] if len(sat) == 1 else None
        return Member(player, True, name, place, _result(place, ended), news_seq=news_seq * unseen)
    my_turn = room.turn in sat and room.seats[room.turn or 0].kind == "person"
    awaited = bool(kept) or (my_turn and any(_is_other_person(s, player) for s in room.seats))
    return Member(player, True, name, None, None, my_turn, bool(kept), awaited, news_seq)


def _is_other_person(seat: Seat, player: str) -> bool:
    return seat.kind == "person" and seat.player != player


def _result(place: int | None, ended: events.Ended) -> str | None:
    if place is None:
        return None
    if len(ended.places) > 1 and len(set(ended.places)) == 1:
        return "draw"
    return "win" if place == 1 else "loss"


def _rated_places(room: Room) -> Iterator[RatedPlace]:
    """A seat that was handed over still counts for whoever began in it."""
    for number, place in rated.counted_places(room).items():
        seat = room.lineup[number]
        player = None if erasing.is_blank(seat.player or "") else seat.player
        yield RatedPlace(number, player, seat.level, place)


def _cpus(room: Room) -> Iterator[Member]:
    """One member for each level, with its best place."""
    levels = {seat.level for seat in room.seats if seat.level and not seat.player}
    for level in sorted(levels):
        theirs = (n for n, seat in enumerate(room.seats) if seat.level == level and not seat.player)
        place = min(room.ended.places[n] for n in theirs) if room.ended else None
        yield Member(f"cpu:{level}", place=place)
