"""How players found it. Each is asked once."""

from sqlalchemy import Connection, func, insert, select

from hopstar_protocol.safety import Feedback
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.operator_rows import Opinion, Opinions
from hopstar_server.archive.tables import members
from hopstar_server.archive.tables.safety import feedback

_GAMES_BEFORE_ASKING = 3
_LISTED = 100

_one = feedback.c


@writes
def ask(db: Connection, player: str, asking: str) -> bool:
    """Whether the request with the key `asking` is the one that may put the question."""
    if row := db.execute(select(_one.asking).where(_one.player == player)).first():
        return bool(row.asking == asking)
    ended = select(members.c.room).filter_by(player=player, status="ended", listed=True)
    if len(db.execute(ended.limit(_GAMES_BEFORE_ASKING)).all()) < _GAMES_BEFORE_ASKING:
        return False
    db.execute(insert(feedback).values(player=player, asking=asking))
    return True


@reads
def of(db: Connection, player: str) -> str | None:
    rating: str | None = db.scalar(select(_one.rating).where(_one.player == player))
    return rating


@writes
def give(db: Connection, player: str, request: Feedback, version: str, now: int) -> None:
    if of.run(db, player) is None:
        answer = {"rating": request.rating, "language": request.language, "version": version}
        upsert(db, feedback, [{"player": player, "given_at": now, **answer}])


@reads
def summary(db: Connection) -> Opinions:
    counts = dict(db.execute(select(_one.rating, func.count()).group_by(_one.rating)).all())
    given = select(_one.rating, _one.language, _one.version, _one.given_at)
    latest = given.where(_one.given_at.is_not(None)).order_by(_one.given_at.desc()).limit(_LISTED)
    ratings = {rating: count for rating, count in counts.items() if rating}
    return Opinions(sum(counts.values()), ratings, [Opinion(*row) for row in db.execute(latest)])
