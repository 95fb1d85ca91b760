"""`hopstar arena`."""

from typing import Annotated

import typer


def arena(
    player: Annotated[
        str, typer.Argument(help="A level or rank, LEVEL@SECONDS, or run:COMMAND for a program.")
    ],
    rival: Annotated[str, typer.Argument(help="The same, for every other seat.")],
    game: Annotated[str, typer.Option(help="The game to play.")] = "diamond",
    option: Annotated[
        list[str] | None,
        typer.Option("--option", "-o", metavar="NAME=VALUE", help="An option of the game."),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=100_000, help="Rounded up, to play each seat equally.")
    ] = 100,
    seconds: Annotated[float, typer.Option(help="Thinking time for each move.")] = 0.05,
    opening: Annotated[
        int, typer.Option(min=0, max=100, help="Random moves by each seat to begin with.")
    ] = 2,
    seed: Annotated[int, typer.Option(help="Chooses the openings and the levels' dice.")] = 0,
    jobs: Annotated[int, typer.Option(min=1, max=60, help="Games to play at once.")] = 1,
) -> None:
    """Play a match between two CPUs, and rate the first against the second."""
    # Every other command would otherwise pay for loading these.
    from hopstar_arena import match, report, terms

    agreed = terms.read_terms(player, rival, game, option or [], seconds, opening, seed)
    report.show(agreed, match.play_match(agreed, games, jobs))
