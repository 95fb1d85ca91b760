"""The parts that a record's text is split into."""

from dataclasses import dataclass
from typing import Literal

from hopstar_engine.record.characters import plain, unescape

MOVE_LIKE = r"(?:[0-9a-z]?[x@]?[a-z][0-9]|[o0]-[o0]\b)"
"""How a move of any game begins, even one in a notation that we refuse, such as Nf3 or O-O."""
MOVE_NUMBER = r"(?P<number>[0-9]++)\s*+(?P<dots>[.)…](?:[ ]?[.…])*+\)?)"
SCORE = "(score)"
"""The name under which a score after the moves, such as 1-0, is kept with the tags."""


@dataclass(frozen=True, slots=True)
class Tag:
    line: int
    value: str
    """For keywords and numbers: look-alikes are made ASCII, and line breaks are kept."""
    text: str
    """For names: just as it was written."""

    @property
    def words(self) -> str:
        """The value in lower case, on one line."""
        return self.one_line.lower()

    @property
    def one_line(self) -> str:
        return " ".join(plain(unescape(self.value)).split())


@dataclass(slots=True)
class WrittenMove:
    line: int
    text: str
    order: int
    """Where its number puts it in the game: see `order_of`."""
    covered: bool = False
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Aside:
    """Text that is passed over, unless it may be a part of the game."""

    line: int
    text: str
    kind: Literal["greeting", "remark", "postscript", "comment", "variation"]
    """A greeting is above the tags, a postscript below the result, and a remark between them."""


def order_of(number: str, dots: str) -> int:
    """Sorts move numbers, where chess's `1...` comes between `1.` and `2.`."""
    return 2 * int(number[:9]) + (dots.count(".") > 1 or "…" in dots)
