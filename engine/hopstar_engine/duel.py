"""What the games for exactly two seats have in common."""

from hopstar_engine.errors import InvalidSetup
from hopstar_engine.quoting import quoted
from hopstar_engine.state import Options

DRAW = (1, 1)


def won_by(seat: int) -> tuple[int, int]:
    return (2, 1) if seat else (1, 2)


def check_options(options: Options) -> None:
    for name, value in options.items():
        if name != "players":
            raise InvalidSetup(f"Unknown option {quoted(name)}. The only option is players.")
        if type(value) is not int or value != 2:
            raise InvalidSetup(f"The option players must be 2, not {quoted(value)}.")
