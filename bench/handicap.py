"""Find how many ranks each step of a head start makes up for, in the Diamond Game.

    python -m bench.handicap [--games 30] [--preset standard] [RANK ...]

For each head start, it climbs the ladder until the rank that has it scores under a half. Every game
is seeded, so the load on the machine does not matter.
"""

from typing import Annotated

import typer

from hopstar_engine import new_game
from hopstar_engine.bots import choose_move, ranks
from hopstar_engine.diamond.options import MOST_STEPS, read_options

HIGHEST = "4kyu"
"""Stronger ranks would take most of the time."""
RANKS = ranks("diamond")[: ranks("diamond").index(HIGHEST) + 1]


def score(preset: str, weaker: str, stronger: str, steps: int, games: int) -> float:
    """The weaker's share of the points. It has seat 0, and starts every other game."""
    points = 0.0
    for number in range(games):
        options = {"preset": preset, "handicap": f"{steps}-0"}
        state = new_game("diamond", {**options, "first": number % 2})
        while state.turn is not None:
            state = state.play(choose_move(state, (weaker, stronger)[state.turn], seed=number))
        own, other = state.places or ()
        points += (own < other) + (own == other) / 2
    return points / games


def main(
    weaker: Annotated[list[str] | None, typer.Argument(help="Who has the head start.")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games for each match.")] = 30,
    preset: str = "standard",
) -> None:
    """Print the strongest rank that each head start holds to an even score."""
    if not set(weaker or ()) <= set(RANKS):
        raise typer.BadParameter(f"The ranks are: {', '.join(RANKS)}.")
    for rank in weaker or ("25kyu", "20kyu", "15kyu", "10kyu"):
        own = held = RANKS.index(rank)
        for steps in range(1, MOST_STEPS[read_options({"preset": preset}).board] + 1):
            for stronger in RANKS[held + 1 :]:
                if score(preset, rank, stronger, steps, games) < 0.5:
                    break
                held += 1
            print(f"{rank} with {steps} steps holds {RANKS[held]}, {held - own} up", flush=True)


if __name__ == "__main__":
    typer.run(main)
