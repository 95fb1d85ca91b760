"""A player's games and opponents. Each query reads that player's rows alone."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Select, case, func, select, tuple_, update

from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import Games, GameSummary, Opponent
from hopstar_protocol.limits import CURRENT_GAMES, GAMES_PAGE
from hopstar_server.archive import rights
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.games import current_ids
from hopstar_server.archive.rows import Challenged, Page
from hopstar_server.archive.tables import erasures, games, members
from hopstar_server.archive.tables.safety import blocks

_OPPONENTS = 200
_WAITING_CHALLENGES = 3
_MEETINGS = 100
_UNSEEN_MS = 14 * 86_400_000
_UNFINISHED = "waiting", "playing"

_mine, _theirs = members.c, members.alias("theirs").c
_SAME_GAME = _theirs.room == _mine.room
_BLOCKED = (
    select(1)
    .where(blocks.c.player == _mine.player, blocks.c.other == _theirs.player)
    .correlate_except(blocks)
    .exists()
)
_NEWEST_FIRST = _mine.updated_at.desc(), _mine.room.desc()

_decode = msgspec.json.Decoder(GameSummary).decode


@reads
def page(db: Connection, player: str, request: Games, visited: bool = False) -> Page:
    """With `visited`, also the rooms in which the player only spoke, or sat for a while."""
    query = _games_of(player, visited).order_by(*_NEWEST_FIRST).limit(GAMES_PAGE + 1)
    for name in "status", "game", "result":
        if wanted := getattr(request, name):
            query = query.where(_mine[name] == wanted)
    if request.opponent:
        opponent = current_ids(db, [request.opponent])[request.opponent]
        played = _theirs.listed | _theirs.player.startswith("cpu:")
        query = query.where(
            select(1).where(_SAME_GAME, _theirs.player == opponent, played).exists()
        )
    if request.before:
        query = query.where(tuple_(_mine.updated_at, _mine.room) < _read_cursor(request.before))
    found = _read(db, query)
    if len(found.games) <= GAMES_PAGE:
        return found
    last = found.games[GAMES_PAGE - 1]
    return Page(found.games[:GAMES_PAGE], found.tips, f"{last.updated_at}-{last.room}")


@reads
def current(db: Connection, player: str, now: int) -> Page:
    """Games that wait for the player, the other unfinished ones, and those that ended unseen."""
    shown = _games_of(player).where(_mine.news_seq > _mine.put_away_seq).limit(CURRENT_GAMES)
    # Where there are too many, games against CPUs must not push out those with people.
    has_people = select(1).where(_SAME_GAME, _theirs.player != player, _theirs.listed).exists()
    order = _mine.awaited.desc(), has_people.desc(), *_NEWEST_FIRST
    going = _read(db, shown.where(_mine.status.in_(_UNFINISHED)).order_by(*order))
    lately = _mine.status == "ended", _mine.updated_at > now - _UNSEEN_MS
    ended = _read(db, shown.where(*lately).order_by(*_NEWEST_FIRST).limit(GAMES_PAGE))

    def urgency(game: GameSummary) -> tuple[bool, float]:
        invited = any(seat.player == player and seat.kind == "open" for seat in game.seats)
        return not (game.my_turn or invited), (game.my_turn and game.deadline) or float("inf")

    most = going.games[: CURRENT_GAMES - len(ended.games)]
    return Page([*sorted(most, key=urgency), *ended.games], going.tips, None)


@reads
def rated_in_play(db: Connection, player: str) -> list[str]:
    playing = _games_of(player).where(_mine.status == "playing")
    return [row.room for row in db.execute(playing) if _decode(row.summary).rated]


@writes
def put_away(db: Connection, player: str, room: str) -> None:
    mine = update(members).where(_mine.room == room, _mine.player == player)
    db.execute(mine.values(put_away_seq=_mine.news_seq))


@reads
def opponents(db: Connection, player: str, only: str | None = None) -> list[Opponent]:
    def count(condition: ColumnElement[bool]) -> ColumnElement[Any]:
        return func.sum(case((condition, 1), else_=0)).over(partition_by=_theirs.player)

    meetings = select(
        _theirs.player,
        _theirs.name,
        count(_mine.place < _theirs.place).label("wins"),
        count(_mine.place == _theirs.place).label("draws"),
        count(_mine.place > _theirs.place).label("losses"),
        _mine.updated_at,
        func.row_number().over(partition_by=_theirs.player, order_by=_NEWEST_FIRST).label("age"),
    ).where(
        *(_mine.player == player, _mine.status == "ended", _mine.place.is_not(None)),
        *(_SAME_GAME, _theirs.player != player, _theirs.place.is_not(None)),
        ~select(1).where(erasures.c.subject == _theirs.player).exists(),
    )
    latest = meetings.where(_theirs.player == only if only else ~_BLOCKED).subquery().c
    query = select(*latest.values()[:-1]).where(latest.age == 1)
    rows = db.execute(query.order_by(latest.updated_at.desc(), latest.player).limit(_OPPONENTS))
    return [Opponent(*row) for row in rows]


@reads
def to_challenge(db: Connection, player: str, other: str, club: str | None = None) -> Challenged:
    """Or a refusal, if `other` may not be challenged."""
    other = current_ids(db, [other])[other]
    theirs = rights.of(db, [other])[other]
    membership = theirs.membership(club) if other != player else None
    is_person = other and not other.startswith("cpu:")
    if not (membership or (is_person and opponents.run(db, player, other))):
        message = "Only a past opponent or a member of the table's club can be challenged."
        raise Refusal("not_allowed", message, "not_an_opponent")
    # One answer for all of these, so that it does not tell of a block or of a child.
    if theirs.avoids(player) or ((club or theirs.sheltered) and not membership):
        raise Refusal("not_allowed", "That player cannot be challenged.", "not_available")
    waiting = _mine.player == player, _mine.status == "waiting", _mine.listed
    invited = _SAME_GAME, _theirs.player == other, _theirs.invited
    if (db.scalar(select(func.count()).where(*waiting, *invited)) or 0) >= _WAITING_CHALLENGES:
        message = f"{_WAITING_CHALLENGES} of your challenges already wait for that player."
        raise Refusal("not_allowed", message, "too_many_challenges")
    return Challenged(membership.name, False) if membership else _outside_clubs(db, player, other)


def _outside_clubs(db: Connection, player: str, other: str) -> Challenged:
    """As their latest games together show them. A name in a club never leaves it."""
    met = select(_theirs.name, games.c.summary).where(
        *(_mine.player == player, _mine.place.is_not(None)),
        *(_SAME_GAME, _theirs.player == other, _theirs.place.is_not(None)),
        *(games.c.room == _mine.room, games.c.club.is_(None)),
    )
    rows = db.execute(met.order_by(*_NEWEST_FIRST).limit(_MEETINGS)).all()
    is_stranger = all(_decode(row.summary).strangers for row in rows)
    return Challenged(rows[0].name if rows else None, is_stranger)


def _games_of(player: str, visited: bool = False) -> Select[Any]:
    columns = games.c.room, games.c.summary, games.c.seq, games.c.head, _mine.my_turn
    joined = members.join(games, games.c.room == _mine.room)
    query = select(*columns).select_from(joined).where(_mine.player == player)
    from_the_blocked = select(1).where(_SAME_GAME, _theirs.listed, _BLOCKED).exists()
    return query if visited else query.where(_mine.listed, ~_mine.invited | ~from_the_blocked)


def _read(db: Connection, query: Select[Any]) -> Page:
    rows = db.execute(query).all()
    found = [replace(_decode(row.summary), room=row.room, my_turn=row.my_turn) for row in rows]
    ids = current_ids(db, {seat.player for game in found for seat in game.seats if seat.player})

    def under_current_ids(game: GameSummary) -> GameSummary:
        seats = (replace(seat, player=ids.get(seat.player or "")) for seat in game.seats)
        return replace(game, seats=tuple(seats))

    unfinished = {game.room for game in found if game.status != "ended"}
    tips = {row.room: (row.seq, row.head) for row in rows if row.room in unfinished}
    return Page(list(map(under_current_ids, found)), tips, None)


def _read_cursor(before: str) -> tuple[int, str]:
    if found := re.fullmatch(r"([0-9]{1,15})-(\w+)", before):
        return int(found[1]), found[2]
    raise Refusal("bad_request", "`before` must be the `next` of an earlier page.")
