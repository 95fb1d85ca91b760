"""The geometry of the star.

A hole is an integer: its index in the text of a position, where slashes part the rows. So the
pieces on a board are just that text (called `cells`), and writing a position costs nothing.
"""

from functools import cache
from string import ascii_lowercase

EMPTY = "."
TIPS = 6

# x counts half spacings, so neighbours in a row are two apart.
DIRECTIONS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


class Board:
    """A star whose tips are `depth` rows deep. Tips are numbered clockwise from the bottom."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.widths = tuple(_row_width(y, depth) for y in range(4 * depth + 1))
        self.blank = "/".join(EMPTY * width for width in self.widths)
        self.names: dict[int, str] = {}
        self.points: dict[int, tuple[int, int]] = {}
        for y, width in enumerate(self.widths):
            for place in range(width):
                hole = len(self.names) + y
                self.names[hole] = f"{ascii_lowercase[y]}{place + 1}"
                self.points[hole] = (2 * place - width + 1, y)
        self.holes = {name: hole for hole, name in self.names.items()}

        at = {point: hole for hole, point in self.points.items()}
        rays = {hole: _rays(point, at) for hole, point in self.points.items()}
        self.neighbours = {hole: tuple(ray[0] for ray in rays[hole]) for hole in rays}
        # For each way that there is room to hop: the next hole, then all those behind it.
        self.rays = {
            hole: tuple((ray[0], ray[1:]) for ray in rays[hole] if len(ray) > 1) for hole in rays
        }
        # between[a][b] exists just when a and b are in line.
        self.between = {
            hole: {end: ray[:count] for ray in rays[hole] for count, end in enumerate(ray)}
            for hole in rays
        }

        middle, reach = 2 * depth, 3 * depth
        corners = (
            (0, 2 * middle),
            (-reach, middle + depth),
            (-reach, middle - depth),
            (0, 0),
            (reach, middle - depth),
            (reach, middle + depth),
        )
        self.apexes = tuple(at[corner] for corner in corners)

    def steps(self, start: int, end: int) -> int:
        """The fewest steps between two holes, were there no pieces and no edges."""
        (x1, y1), (x2, y2) = self.points[start], self.points[end]
        across, down = abs(x1 - x2), abs(y1 - y2)
        return max(down, (across + down) // 2)

    def camp(self, tip: int, *, wide: bool = False) -> tuple[int, ...]:
        """The holes of a tip, and if `wide` of the hexagon's edge that it stands on."""
        apex = self.apexes[tip]
        return tuple(hole for hole in self.names if self.steps(hole, apex) < self.depth + wide)


@cache
def board_named(size: str) -> Board:
    return Board({"small": 3, "large": 4}[size])


def _row_width(y: int, depth: int) -> int:
    from_end = min(y, 4 * depth - y)
    return from_end + 1 if from_end < depth else 4 * depth + 1 - from_end


def _rays(point: tuple[int, int], at: dict[tuple[int, int], int]) -> list[tuple[int, ...]]:
    rays = []
    for dx, dy in DIRECTIONS:
        x, y = point
        ray = []
        while (x := x + dx, y := y + dy) in at:
            ray.append(at[x, y])
        if ray:
            rays.append(tuple(ray))
    return rays
