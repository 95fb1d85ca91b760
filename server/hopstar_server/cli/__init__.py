"""The `hopstar` command: the one place where the parts are put together."""

import gc
import re
import sys
from typing import Annotated, NoReturn

import msgspec
import typer

from hopstar_arena.command import arena
from hopstar_arena.errors import ArenaError
from hopstar_client.terminal import commands as terminal
from hopstar_protocol.schema import json_schema
from hopstar_server.cli.admin import admin
from hopstar_server.cli.backup import backup, restore
from hopstar_server.cli.copy_rooms import copy_rooms
from hopstar_server.cli.offline import offline
from hopstar_server.cli.replay import replay
from hopstar_server.cli.serve import serve
from hopstar_server.errors import StartupError
from hopstar_server.version import VERSION

_LOGIN = re.compile(r"(?<=://)\S*@|(?<=password=)[^\s&]+")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hopstar {VERSION}")
        raise typer.Exit


@app.callback()
def _hopstar(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Play the Diamond Game online."""


def schema() -> None:
    """Print the protocol's JSON Schema."""
    print(msgspec.json.format(msgspec.json.encode(json_schema()), indent=1).decode())


for command in (
    serve,
    terminal.play,
    terminal.watch,
    terminal.games,
    replay,
    arena,
    backup,
    restore,
    copy_rooms,
    schema,
):
    app.command()(command)
app.add_typer(admin, name="admin")
app.add_typer(offline, name="offline")


def main() -> None:
    # A start is mostly imports, which leave no garbage. Looking for it takes a sixth of the time.
    gc.set_threshold(200_000)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="hopstar", standalone_mode=False))
    except (StartupError, ArenaError) as error:
        _fail(str(error), 1)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)


def _fail(message: str, status: int) -> NoReturn:
    """One line. It may quote a URL that was given in the wrong place, but not its password."""
    print("hopstar:", _LOGIN.sub("", " ".join(message.splitlines())), file=sys.stderr)
    sys.exit(status)
