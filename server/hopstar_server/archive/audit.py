"""The trail of what the operator has done. Each entry is written in the deed's own transaction."""

from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, delete, func, insert, select

from hopstar_server.archive.database import reads, writes
from hopstar_server.archive.operator_rows import DAY_MS, Act, Deed, Paged
from hopstar_server.archive.tables.safety import audit

PAGE = 20
_LIFE_MS = 365 * DAY_MS


@writes
def record(
    db: Connection,
    /,
    act: Act,
    action: str,
    subject: str | None = None,
    note: str | None = None,
    **facts: int | bool | None,
) -> None:
    row = {"done_at": act.now, "via": act.via, "action": action, "subject": subject, "note": note}
    number, encoded = next_number(db, audit.c.number), msgspec.json.encode(facts).decode()
    db.execute(insert(audit).values(number=number, facts=encoded, **row))


@reads
def page(db: Connection, before: int | None) -> Paged[Deed]:
    rows, following = page_of(db, select(audit), audit.c.number, before)
    deeds = [Deed(**{**row._mapping, "facts": msgspec.json.decode(row.facts)}) for row in rows]
    return Paged(deeds, following)


def drop_old(db: Connection, now: int) -> None:
    db.execute(delete(audit).where(audit.c.done_at < now - _LIFE_MS))


def next_number(db: Connection, number: ColumnElement[int]) -> int:
    return (db.scalar(select(func.max(number))) or 0) + 1


def page_of(
    db: Connection, query: Select[Any], number: ColumnElement[int], before: int | None
) -> tuple[list[Row[Any]], int | None]:
    """Numbered rows from the highest down, and the next page's `before`."""
    wanted = query if before is None else query.where(number < before)
    rows = list(db.execute(wanted.order_by(number.desc()).limit(PAGE + 1)))
    return rows[:PAGE], rows[PAGE - 1].number if len(rows) > PAGE else None
