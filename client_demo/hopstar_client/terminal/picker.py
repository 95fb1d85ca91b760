"""A move being put together, by pointing or by typing. It knows only the list of legal moves."""

import re
import unicodedata
from collections.abc import Iterable

_HOLE = re.compile("[a-z][0-9]+")
_LONGEST_TYPED = 200


def holes_of(move: str) -> list[str]:
    return _HOLE.findall(move)


class Picker:
    def __init__(self, legal: Iterable[str] = ()) -> None:
        self._moves: dict[str, dict[str, str]] = {}
        for move in legal:
            start, *_, end = holes_of(move)
            self._moves.setdefault(start, {})[end] = move
        self.typed = ""
        self._piece: str | None = None
        self._target: str | None = None

    @property
    def ready(self) -> bool:
        return bool(self._moves)

    @property
    def piece(self) -> str | None:
        return next(iter(holes_of(self.typed)), None) if self.typed else self._piece

    @property
    def destinations(self) -> list[str]:
        return list(self._moves.get(self.piece or "", ()))

    @property
    def choices(self) -> list[str]:
        """The holes worth pointing at next."""
        return self.destinations or list(self._moves)

    @property
    def move(self) -> str | None:
        """What confirming would send. Two typed holes stand for the shortest path between them."""
        holes = holes_of(self.typed) if self.typed else [self._piece or "", self._target or ""]
        if len(holes) == 2 and (legal := self._moves.get(holes[0], {}).get(holes[1])):
            return legal
        if self.typed and len(holes) > 1 and not _HOLE.sub("", self.typed).strip("-~ "):
            return ("~" if "~" in self.typed else "-").join(holes)
        return self.typed or None

    def point_at(self, hole: str) -> None:
        self._target = hole if hole in self.destinations else None

    def choose(self, hole: str) -> str | None:
        """Pick a piece or a destination. Picking the shown destination returns the move."""
        self.typed = ""
        if hole == self._target:
            return self.move
        if hole in self.destinations:
            self._target = hole
        else:
            self._piece = hole if hole in self._moves and hole != self._piece else None
            self._target = None
        return None

    def type(self, text: str) -> None:
        """Take text in any case and width, with whichever dash or tilde the keyboard gave."""
        folded = unicodedata.normalize("NFKC", text).lower().replace("〜", "~")
        self.typed = (self.typed + re.sub("[^a-z0-9~ ]", "-", folded))[:_LONGEST_TYPED]
        self._piece = self._target = None

    def erase(self) -> None:
        self.typed = self.typed[:-1]

    def clear(self) -> None:
        self.typed = ""
        self._piece = self._target = None
