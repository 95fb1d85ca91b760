"""What players and organisers ask of a tournament. Each request takes effect once."""

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, func, insert, select

from hopstar_protocol.errors import Refusal
from hopstar_protocol.players import Entry
from hopstar_server.archive import (
    club_roll,
    players,
    rights,
    tournament_clubs,
    tournament_entrants,
    tournament_results,
    tournament_rows,
)
from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.rows import Asker
from hopstar_server.archive.tables.tournaments import (
    entrants,
    pairings,
    tournament_requests,
    tournaments,
)
from hopstar_server.archive.tournament_rows import ACTIVE, Ask, Record
from hopstar_server.archive.tournament_state import (
    AnyRow,
    as_json,
    change,
    close,
    find,
    order,
    pairing_of,
)
from hopstar_server.rights import refusal


@writes
def create(db: Connection, asker: Asker, new: Record, most: float) -> None:
    """`most` is how many unfinished ones a club or a player may have."""
    code, now, player = new.tournament, new.active_at, players.player_of(db, asker)
    if db.scalar(select(tournaments.c.tournament).where(tournaments.c.tournament == code)):
        return
    if new.club:
        club_roll.require_organiser(db, new.club, player)
    else:
        _require_unsheltered(db, player)
    own = tournaments.c.club.is_(None) & (tournaments.c.organiser == player)
    _require_fewer(db, tournaments.c.club == new.club if new.club else own, most)
    fields = {name: value for name, value in asdict(new).items() if name in tournaments.c}
    fields |= {"organiser": player, "terms": as_json(new.terms), "version": now, "due_at": 0}
    listed = {"game": new.terms.game, "system": new.terms.system, "created_at": now}
    db.execute(insert(tournaments).values(fields | listed))
    rights.touch(db, [player], now)
    if new.club:
        members = tournament_clubs.members_of(db, new.club).values()
        if sum(one.role == "member" for one in members) > new.capacity:
            raise tournament_entrants.full(find(db, code))
        tournament_clubs.follow(db, new.club, now)


@writes
def join(db: Connection, ask: Ask, name: str | None, most: float) -> None:
    """`name` is for a tournament by link. `most` is how many of those a player may be in."""
    row, player = find(db, ask.tournament), players.player_of(db, ask.asker)
    if _is_repeat(db, ask):
        return
    entrant = tournament_entrants.find(db, ask.tournament, player)
    if row.club:
        name = club_roll.require_member(db, row.club, player).name
    else:
        _require_unsheltered(db, player)
    if entrant and entrant.status == "removed":
        raise Refusal("not_allowed", "An organiser has removed you.", "removed")
    if not (row.club or (entrant and entrant.status in ACTIVE)):
        theirs = select(entrants.c.tournament).where(
            entrants.c.player == player, entrants.c.status.in_(ACTIVE)
        )
        by_link = tournaments.c.club.is_(None) & tournaments.c.tournament.in_(theirs)
        _require_fewer(db, by_link, most)
    _enter(db, row, entrant, player, name, ask.now)


@writes
def readmit(db: Connection, ask: Ask, player: str) -> None:
    if row := _organised(db, ask):
        entrant = _require_entrant(db, row, player)
        if row.club:
            club_roll.require_member(db, row.club, player)
        _enter(db, row, entrant, player, entrant.name, ask.now)


@writes
def leave(db: Connection, ask: Ask) -> None:
    row = find(db, ask.tournament)
    entrant = tournament_entrants.find(db, ask.tournament, players.player_of(db, ask.asker))
    is_in = entrant is not None and entrant.status in ACTIVE and row.status != "ended"
    if entrant and not _is_repeat(db, ask) and is_in:
        tournament_entrants.withdraw(db, row, entrant, "left", ask.now)


@writes
def remove(db: Connection, ask: Ask, player: str) -> None:
    if row := _organised(db, ask):
        _require_going(row)
        tournament_entrants.withdraw(db, row, _require_entrant(db, row, player), "removed", ask.now)


@reads
def require_organiser(db: Connection, ask: Ask) -> None:
    _require_organiser(db, find(db, ask.tournament), ask)


@reads
def entered(db: Connection, player: str) -> tuple[Entry, ...]:
    one = tournaments.c
    theirs = select(one.tournament, one.title, entrants.c.name).where(
        entrants.c.tournament == one.tournament,
        entrants.c.player.in_(players.ids_of.run(db, player)),
    )
    return tuple(Entry(*row) for row in db.execute(theirs.order_by(one.created_at.desc())))


@writes
def pause(db: Connection, ask: Ask, paused: bool) -> None:
    row, now = _organised(db, ask), ask.now
    if row is None or paused == (row.paused_at is not None):
        return
    _require_going(row)
    if paused:
        order(db, row, now, paused_at=now, active_at=now)
    else:
        ends_at = row.ends_at and row.ends_at + now - row.paused_at
        order(db, row, now, paused_at=None, active_at=now, ends_at=ends_at)


@writes
def announce(db: Connection, ask: Ask, text: str) -> None:
    if row := _organised(db, ask):
        announcer = players.player_of(db, ask.asker)
        change(db, row, ask.now, announcement=text, announcer=announcer, announced_at=ask.now)


@writes
def correct(
    db: Connection, ask: Ask, room: str, places: tuple[int, ...], forfeits: tuple[int, ...]
) -> None:
    row = _organised(db, ask)
    if row is None:
        return
    own = pairings.c.tournament == ask.tournament, pairings.c.room == room
    found = db.execute(select(pairings).where(*own)).first()
    if found is None:
        raise Refusal("unknown_room", "This tournament has no such table.")
    table = pairing_of(found)
    if table.places is None:
        raise Refusal("not_allowed", "The game has not ended.", "not_ended")
    count = len(table.seats)
    if len(places) != count or not all(1 <= place <= count for place in places):
        raise Refusal("bad_request", f"`places` needs one from 1 to {count} for each seat.")
    if not all(seat < count for seat in forfeits):
        raise Refusal("bad_request", f"`forfeits` takes seats from 0 to {count - 1}.")
    ranked = tuple(1 + sum(other < place for other in places) for place in places)
    tournament_results.put(db, room, (ranked, tuple(sorted(set(forfeits)))), corrected=True)
    change(db, row, ask.now)


@writes
def finish_round(db: Connection, ask: Ask, round: int) -> None:
    if row := _organised(db, ask):
        if round > row.paired:
            raise Refusal("stale", f"The tournament is at round {row.paired}, not {round}.")
        order(db, row, ask.now, bell=max(row.bell, round))


@writes
def end(db: Connection, ask: Ask) -> None:
    if (row := _organised(db, ask)) and row.status != "ended":
        close(db, row, ask.now)


def _enter(
    db: Connection, row: AnyRow, entrant: AnyRow | None, player: str, name: str | None, now: int
) -> None:
    _require_going(row)
    if not ((entrant and entrant.status in ACTIVE) or tournament_entrants.space(db, row)):
        raise tournament_entrants.full(row)
    tournament_entrants.enter(db, row, {player: name}, now)


def _organised(db: Connection, ask: Ask) -> AnyRow | None:
    """The tournament that the asker organises, or None if this request has been done before."""
    row = find(db, ask.tournament)
    if _is_repeat(db, ask):
        return None
    _require_organiser(db, row, ask)
    return row


def _is_repeat(db: Connection, ask: Ask) -> bool:
    """It notes the request as done. A refusal undoes that, with the rest of the transaction."""
    done = tournament_requests.c
    if db.scalar(select(1).where(done.tournament == ask.tournament, done.key == ask.key)):
        return True
    db.execute(insert(tournament_requests).values(tournament=ask.tournament, key=ask.key))
    return False


def _require_organiser(db: Connection, row: AnyRow, ask: Ask) -> None:
    player = players.player_of(db, ask.asker)
    if row.club:
        club_roll.require_organiser(db, row.club, player)
    elif player != row.organiser:
        raise refusal("not_organiser")


def _require_unsheltered(db: Connection, player: str) -> None:
    if rights.of(db, [player])[player].sheltered:
        raise refusal("sheltered")


def _require_entrant(db: Connection, row: AnyRow, player: str) -> AnyRow:
    entrant = tournament_entrants.find(db, row.tournament, player)
    if entrant is None or entrant.status == "gone":
        raise Refusal("not_allowed", "That player has not entered.", "not_entered")
    return entrant


def _require_going(row: AnyRow) -> None:
    if row.status == "ended" or row.closing:
        raise tournament_rows.ended()


def _require_fewer(db: Connection, which: ColumnElement[bool], most: float) -> None:
    going = select(func.count()).select_from(tournaments).where(tournaments.c.status != "ended")
    if (db.scalar(going.where(which)) or 0) >= most:
        message = f"You may have {most:.0f} unfinished tournaments. End or leave one first."
        raise Refusal("not_allowed", message, "too_many_tournaments")
