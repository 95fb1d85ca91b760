"""`hopstar offline install`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hopstar_server.cli import values
from hopstar_server.cli.backup import Data
from hopstar_server.errors import StartupError

offline = typer.Typer(help="Let browsers play with no network.", rich_markup_mode=None)

RuntimeFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="HOPSTAR_OFFLINE_RUNTIME",
        help="The runtime for offline play is here, and not under --data.",
    ),
]


@offline.command()
def install(data: Data = None, offline_runtime: RuntimeFolder = None) -> None:
    """Get the runtime that browsers download for offline play.

    It needs npm and pip, and checks what they bring against pinned hashes. The server may be
    running, and offers the download from its next start.
    """
    from hopstar_server.offline import installing

    folder = values.runtime_folder(data, offline_runtime)
    try:
        changed = installing.install(folder, partial(print, flush=True))
    except OSError as error:
        raise StartupError(f"Cannot install into {folder}: {error.strerror or error}.") from None
    if changed:
        print(f"Installed in {folder}. The server offers offline play from its next start.")
    else:
        print(f"{folder} already has the runtime.")
