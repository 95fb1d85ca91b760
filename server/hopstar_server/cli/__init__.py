"""The `hopstar` command: the one place where the parts are put together."""

import sys
from typing import Annotated

import msgspec
import typer

from hopstar_client.terminal import commands as terminal
from hopstar_protocol.schema import json_schema
from hopstar_server.cli.copy_rooms import copy_rooms
from hopstar_server.cli.replay import replay
from hopstar_server.cli.serve import serve
from hopstar_server.errors import StartupError
from hopstar_server.version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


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


for command in (serve, terminal.play, terminal.watch, replay, copy_rooms, schema):
    app.command()(command)


def main() -> None:
    try:
        app(prog_name="hopstar")
    except StartupError as error:
        sys.exit(f"hopstar: {error}")
