"""Requests whose reply is a page, with a `next` that asks for the following one."""

from collections.abc import AsyncIterator
from typing import Any, TypeVar

from hopstar_client.connection import Connection
from hopstar_protocol.history import GamesOk
from hopstar_protocol.players import TakeoutOk
from hopstar_protocol.ratings import RatingHistoryOk
from hopstar_protocol.requests import Request

Page = TypeVar("Page", GamesOk, TakeoutOk, RatingHistoryOk)


async def pages(
    connection: Connection, kind: type[Request], reply: type[Page], /, **fields: Any
) -> AsyncIterator[Page]:
    """Each page is asked for only when the one before has been used."""
    before = None
    while True:
        page = await connection.ask(kind, reply, before=before, **fields)
        yield page
        if (before := page.next) is None:
            return
