"""The commands. Every start of `hopstar` imports this, so the rest is imported on use."""

import os
import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.words import Words


class Language(StrEnum):
    en = "en"
    ja = "ja"


_ROOM = typer.Argument(metavar="ROOM_OR_LINK", help="A room's code, or its invitation link.")
Server = Annotated[
    str | None,
    typer.Option(
        envvar="HOPSTAR_SERVER",
        metavar="URL",
        help="The server, unless a link names it. By default, the one on this machine.",
    ),
]
Name = Annotated[str | None, typer.Option(envvar="HOPSTAR_NAME", help="Your name at the table.")]
Speech = Annotated[
    Language | None,
    typer.Option("--language", envvar="HOPSTAR_LANGUAGE", help="By default, the system's."),
]
TokenFile = Annotated[
    Path | None,
    typer.Option(
        envvar="HOPSTAR_TOKEN_FILE",
        help="Where the secret that holds your seats is kept. Another file is another player.",
    ),
]


def play(
    room: Annotated[str | None, _ROOM] = None,
    server: Server = None,
    name: Name = None,
    preset: Annotated[
        str | None,
        typer.Option(help="A new game's rules: standard (default), ten, kingless or chinese."),
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            help="A new game's seats, each me, open or cpu:LEVEL, where a rank such as 10kyu is a "
            "level too. By default me,cpu:normal."
        ),
    ] = None,
    language: Speech = None,
    token_file: TokenFile = None,
) -> None:
    """Play the Diamond Game in this terminal: join a room, or start a game against a CPU."""
    words = _words(language)
    if room is not None and (preset or seats):
        _fail(words("only_for_new"))
    _run(Plan(room, server, token_file, name=name, preset=preset, seats=seats), words)


def watch(
    room: Annotated[str, _ROOM],
    server: Server = None,
    language: Speech = None,
    token_file: TokenFile = None,
) -> None:
    """Watch a Diamond Game in this terminal."""
    _run(Plan(room, server, token_file, watching=True), _words(language))


def games(
    server: Server = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every game, not only the current ones.")
    ] = False,
    link: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="First become a device of the player with this code."),
    ] = None,
    name: Name = None,
    language: Speech = None,
    token_file: TokenFile = None,
) -> None:
    """List your games, and pick one to go on with."""
    import asyncio

    from hopstar_client.terminal import game_list
    from hopstar_client.terminal.connecting import Turnaway

    words, plan = _words(language), Plan(None, server, token_file, link=link)
    try:
        listed = asyncio.run(game_list.show(plan, everything, words))
    except Turnaway as turnaway:
        _fail(str(turnaway))
    if listed and _in_a_terminal() and (picked := game_list.pick(listed, words)):
        _run(Plan(picked.room, server, token_file, name=name), words)


def _in_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _words(language: Language | None) -> Words:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return Words(language or ("ja" if locale.startswith("ja") else "en"))


def _run(plan: Plan, words: Words) -> None:
    if find_spec("textual") is None:
        _fail(words("needs_extra"))
    if not _in_a_terminal():
        _fail(words("needs_terminal"))

    import asyncio

    from hopstar_client.terminal.arrival import visit
    from hopstar_client.terminal.connecting import Turnaway

    try:
        farewell = asyncio.run(visit(plan, words))
    except Turnaway as turnaway:
        _fail(str(turnaway))
    if farewell:
        typer.echo(farewell)


def _fail(line: str) -> NoReturn:
    typer.echo(line, err=True)
    raise typer.Exit(1)
