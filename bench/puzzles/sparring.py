"""The seeded CPU games that the puzzles come from."""

from random import Random

from hopstar_engine.bots import choose_move
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.puzzles.model import Kind

PRESETS = {"standard": 8, "ten": 7, "chinese": 3, "kingless": 2}
PLAYERS: dict[Kind, tuple[int, ...]] = {"finish": (1,), "chain": (2, 3), "best": (2,)}
LEVELS: dict[Kind, tuple[str, ...]] = {
    "finish": ("easy", "normal", "normal", "strong"),
    "chain": ("normal", "strong"),
    "best": ("normal", "normal", "normal", "strong"),
}
"""These levels do a fixed amount of work, so a game does not depend on the machine."""


def positions(kind: Kind, game: int) -> list[DiamondState]:
    """The positions of a game in which the seat at the bottom is to move."""
    chance = Random(f"{kind} {game}")
    (preset,) = chance.choices(list(PRESETS), list(PRESETS.values()))
    players, level = chance.choice(PLAYERS[kind]), chance.choice(LEVELS[kind])
    state = DiamondState.begin({"preset": preset, "players": players}, None)
    found = []
    while state.turn is not None and not any(state.finished):
        if state.turn == 0:
            found.append(state)
        state = state.play(choose_move(state, level, seed=game))
    return found
