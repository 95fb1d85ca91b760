"""`hopstar copy-rooms`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from hopstar_server.cli import values
from hopstar_server.errors import StartupError


def copy_rooms(
    redis: Annotated[str, typer.Option(metavar="URL", envvar="HOPSTAR_REDIS", help="Where to.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", envvar="HOPSTAR_DATA", help="Where from.")
    ] = None,
) -> None:
    """Copy a stopped server's rooms from its folder to Redis.

    It is safe to repeat.
    """
    from hopstar_server.cli.logs import configure_logs
    from hopstar_server.store.copying import copy_to_redis

    configure_logs()
    outcome = asyncio.run(copy_to_redis(values.data_folder(data), values.redis_url(redis)))
    print(f"Rooms copied: {len(outcome.copied)}. Already there: {len(outcome.present)}.")
    if outcome.skipped:
        rooms = ", ".join(outcome.skipped)
        raise StartupError(f"Left alone, as they are damaged or differ from Redis's: {rooms}.")
