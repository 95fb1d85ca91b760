"""`hopstar backup` and `hopstar restore`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hopstar_server.cli import values
from hopstar_server.errors import StartupError

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.", readable=False)]
Data = Annotated[
    Path | None, typer.Option(metavar="DIR", envvar="HOPSTAR_DATA", help="The server's folder.")
]


def backup(file: File, data: Data = None) -> None:
    """Save a data folder's rooms and archive in one file.

    The server may be running. An earlier backup of the same name is replaced.
    """
    from hopstar_server.backup.saving import save

    folder = values.data_folder(data)
    with _explaining(f"Cannot back up {folder}"):
        # Through a link, so that the file which it names is the one replaced.
        names = save(folder, file.resolve() if file.is_symlink() else file)
    print(f"Saved {' and '.join(names)} from {folder} in {file}.")


def restore(file: File, data: Data = None) -> None:
    """Put a backup in place of a stopped server's rooms and archive.

    What the folder held is saved there first, as another backup.
    """
    from hopstar_server.backup import restoring

    folder = values.data_folder(data)
    with _explaining(f"Cannot restore {file} into {folder}"):
        restored = restoring.restore(file, folder)
    if restored.changed:
        print(f"Restored {' and '.join(restored.names)} into {folder}.")
    else:
        print(f"{folder} already has this backup's data.")
    if restored.replaced:
        print(f"What was there is saved in {restored.replaced}. Restore that to go back.")


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise StartupError(f"{failure}: {error.strerror or error}{where}.") from None
    except sqlite3.Error as error:
        raise StartupError(f"{failure}: {error}.") from None
