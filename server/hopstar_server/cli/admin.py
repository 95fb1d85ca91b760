"""`hopstar admin`. Each command works whether or not the server is running."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_server.archive import FILE_NAME
from hopstar_server.cli import values
from hopstar_server.errors import StartupError
from hopstar_server.features.operator.requests import PLACES

if TYPE_CHECKING:
    from hopstar_server.cli.operating import Operator

Result = TypeVar("Result")

Data = Annotated[
    Path | None, typer.Option(metavar="DIR", envvar="HOPSTAR_DATA", help="The server's folder.")
]
Redis = Annotated[
    str | None, typer.Option(metavar="URL", envvar="HOPSTAR_REDIS", help="The server's Redis.")
]
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="HOPSTAR_DATABASE", help="The server's PostgreSQL."),
]
PublicUrl = Annotated[
    str,
    typer.Option(
        metavar="URL", envvar="HOPSTAR_PUBLIC_URL", help="The address to put in the link."
    ),
]
Yes = Annotated[bool, typer.Option("--yes", help="Do it. It cannot be undone.")]

_LOCAL_URL = "http://127.0.0.1:8765"
# A player's id may begin with a hyphen.
_ANY_ARGUMENT = {"ignore_unknown_options": True}

admin = typer.Typer(
    help="Look after a server's players and rooms.\n\nGive the same places as to `serve`.",
    rich_markup_mode=None,
)


@admin.command()
def secret(
    public_url: PublicUrl = _LOCAL_URL,
    data: Data = None,
    redis: Redis = None,
    database: Database = None,
) -> None:
    """Print a new link to the operator's page. The last one stops working."""
    origin = values.origin("--public-url", public_url)
    made = _run(data, redis, database, lambda operator: operator.new_secret(), may_be_new=True)
    print(f"{origin}/#/operator/{made}")


@admin.command()
def invite(
    places: Annotated[int, typer.Option(min=1, max=PLACES, help="How many may use it.")] = 1,
    only: Annotated[bool, typer.Option("--only", help="Make the server invitation-only.")] = False,
    public_url: PublicUrl = _LOCAL_URL,
    data: Data = None,
    redis: Redis = None,
    database: Database = None,
) -> None:
    """Print a link that lets people in to a server that is invitation-only."""
    origin = values.origin("--public-url", public_url)
    code = _run(data, redis, database, lambda one: one.invite(places, only), may_be_new=True)
    print(f"{origin}/?openExternalBrowser=1#/invitation/{code}")


@admin.command(context_settings=_ANY_ARGUMENT)
def find(
    text: Annotated[str, typer.Argument(help="Part of a name, a player's id or a room's code.")],
    data: Data = None,
    redis: Redis = None,
    database: Database = None,
) -> None:
    """List the players who match, the latest first."""
    found = _run(data, redis, database, lambda operator: operator.find(text.strip()))
    if not found:
        raise StartupError(f"No player matches {text!r}.")
    print(f"{'PLAYER':20}  ROOMS  LAST SEEN   NAME")
    for player, name, rooms, last_at in found:
        day = datetime.fromtimestamp(last_at / 1000, UTC).date()
        print(f"{player:20}  {rooms:5}  {day}  {name or ''}".rstrip())


@admin.command(context_settings=_ANY_ARGUMENT)
def erase(
    player: Annotated[str, typer.Argument(help="The player's id, which `find` shows.")],
    yes: Yes = False,
    data: Data = None,
    redis: Redis = None,
    database: Database = None,
) -> None:
    """Erase a player. The others keep their games, with a blank in that seat."""
    _require(yes, f"the player {player}")
    _run(data, redis, database, lambda operator: operator.erase_player(player.strip()))
    print(f"Erased the player {player}.")


@admin.command()
def erase_room(
    room: Annotated[str, typer.Argument(help="The room's code.")],
    yes: Yes = False,
    data: Data = None,
    redis: Redis = None,
    database: Database = None,
) -> None:
    """Erase a room, with its game and its chat, for everybody."""
    _require(yes, f"the room {room}")
    _run(data, redis, database, lambda operator: operator.erase_room(read_code(room)))
    print(f"Erased the room {room}.")


@admin.command()
def rebuild_ratings(data: Data = None, redis: Redis = None, database: Database = None) -> None:
    """Work out every rating again from the archive. Games go on meanwhile."""
    done = _run(data, redis, database, lambda operator: operator.rebuild_ratings())
    print(f"Rated games: {done.games}, of which newly counted: {done.added}.")
    print(f"Ratings: {done.ratings}, of which changed: {done.changed}.")


@admin.command()
def adopt_archive(
    redis: Annotated[str, typer.Option(metavar="URL", envvar="HOPSTAR_REDIS", help="The Redis.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Make this archive the one that follows a Redis, in place of one that is lost."""
    _run(data, redis, database, lambda operator: operator.catch_up(), adopt=True)
    location = values.archive_location(data, database)
    print(f"The archive is now {values.describe_archive(location)}.")


@admin.command()
def copy_archive(
    database: Annotated[
        str, typer.Option(metavar="URL", envvar="HOPSTAR_DATABASE", help="Where to.")
    ],
    data: Data = None,
) -> None:
    """Copy a stopped server's archive from its folder to PostgreSQL.

    It is safe to repeat.
    """
    from hopstar_server.archive.copying import copy
    from hopstar_server.archive.rows import ArchiveDown

    folder, target = values.data_folder(data), values.archive_location(data, database)
    if not (folder / FILE_NAME).exists():
        raise StartupError(f"There is no archive in {folder}: it has no {FILE_NAME}.")
    try:
        games = copy(folder / FILE_NAME, target)
    except ArchiveDown as down:
        raise StartupError(f"Cannot copy the archive: {down.cause}") from None
    print(f"{values.describe_archive(target)} now has the archive, with its games: {games}.")


def _require(yes: bool, subject: str) -> None:
    if not yes:
        raise StartupError(f"Erasing {subject} cannot be undone. Add --yes to do it.")


def _run(
    data: Path | None,
    redis: str | None,
    database: str | None,
    work: Callable[["Operator"], Awaitable[Result]],
    adopt: bool = False,
    may_be_new: bool = False,
) -> Result:
    from hopstar_server.cli.logs import configure_logs
    from hopstar_server.cli.operating import operate

    store = values.redis_url(redis) if redis else values.data_folder(data)
    archive = values.archive_location(data, database)

    async def run() -> Result:
        async with operate(store, archive, adopt, may_be_new) as operator:
            return await work(operator)

    configure_logs()
    try:
        return asyncio.run(run())
    except Refusal as refusal:
        raise StartupError(refusal.message) from None
