"""The rules of Hopstar's games. Nothing here does any I/O."""

from hopstar_engine.errors import IllegalMove, InvalidSetup
from hopstar_engine.games import new_game
from hopstar_engine.state import State

__all__ = ["IllegalMove", "InvalidSetup", "State", "new_game"]
