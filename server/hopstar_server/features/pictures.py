"""A picture of a board. A worker imports this module, so it imports nothing of the node."""

from hopstar_engine.games import find_game
from hopstar_engine.sketch import View

WIDTH, HEIGHT = 1200, 630
"""The shape that messengers expect of a link's picture."""


def draw(game: str, view: View) -> dict[str, bytes]:
    from hopstar_server.features import painting  # Pillow is slow to import.

    return {"png": painting.paint(find_game(game).sketch(view), WIDTH, HEIGHT)}
