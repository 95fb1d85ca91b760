"""Push subscriptions, and the notices that wait to be sent to them."""

from collections.abc import Mapping, Sequence
from typing import cast

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from hopstar_server.archive import players
from hopstar_server.archive.database import reads, upsert, writes
from hopstar_server.archive.rows import Asker, Delivery, Game, Subscription
from hopstar_server.archive.tables import devices, members, outbox, subscriptions

_ATTEMPTS = 8
_FIRST_RETRY_MS = 15_000
_SUBSCRIBED = subscriptions.join(devices, devices.c.device == subscriptions.c.device)


@writes
def subscribe(db: Connection, asker: Asker, subscription: Subscription) -> None:
    players.register(db, asker)
    upsert(db, subscriptions, [subscription._asdict()])


@writes
def unsubscribe(db: Connection, device: str, endpoint: str | None = None) -> None:
    """With an `endpoint`, only if the device has not since subscribed at another."""
    dropped = delete(subscriptions).where(subscriptions.c.device == device)
    db.execute(dropped.where(subscriptions.c.endpoint == endpoint) if endpoint else dropped)


def add(db: Connection, games: Sequence[Game], seen: Mapping[str, int]) -> bool:
    """Queue the notices of events after those that the archive had `seen`, so each only once."""
    new = [
        {"room": game.summary.room, "player": one.player, "kind": one.kind, "seq": one.seq}
        | {"send_at": one.send_at, "attempts": 0}
        for game in games
        for one in game.notices
        if one.seq > seen.get(game.summary.room, 0)
    ]
    if new:
        theirs = devices.c.player.in_({row["player"] for row in new})
        reached = set(db.scalars(select(devices.c.player).select_from(_SUBSCRIBED).where(theirs)))
        new = [row for row in new if row["player"] in reached]
    upsert(db, outbox, new)
    return bool(new)


@reads
def next_send_at(db: Connection) -> int | None:
    return cast(int | None, db.scalar(select(func.min(outbox.c.send_at))))


@writes
def take(db: Connection, count: int, now: int) -> list[Delivery]:
    """Notices that are due. Each comes again, ever later, until it is finished or given up."""
    due = select(outbox).where(outbox.c.send_at <= now).order_by(outbox.c.send_at).limit(count)
    taken = []
    for row in db.execute(due).all():
        reached = select(subscriptions).select_from(_SUBSCRIBED)
        rows = db.execute(reached.where(devices.c.player == row.player))
        targets = [Subscription(*one) for one in rows]
        delivery = Delivery(
            row.room, row.player, row.kind, row.seq, targets, _badge(db, row.player)
        )
        if targets and row.attempts < _ATTEMPTS:
            again = {
                "send_at": now + (_FIRST_RETRY_MS << row.attempts),
                "attempts": row.attempts + 1,
            }
            db.execute(update(outbox).where(*_same(delivery)).values(again))
            taken.append(delivery)
        else:
            finish.run(db, delivery)
    return taken


@writes
def finish(db: Connection, delivery: Delivery) -> None:
    db.execute(delete(outbox).where(*_same(delivery)))


def _same(delivery: Delivery) -> list[ColumnElement[bool]]:
    return [outbox.c[name] == getattr(delivery, name) for name in ("room", "player", "kind", "seq")]


def _badge(db: Connection, player: str) -> int:
    mine = members.c
    waiting = mine.player == player, mine.status.in_(("waiting", "playing")), mine.awaited
    return db.scalar(select(func.count()).where(*waiting, mine.news_seq > mine.put_away_seq)) or 0
