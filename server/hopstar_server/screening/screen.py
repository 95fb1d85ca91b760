"""The verdict on one name or text."""

from collections.abc import Iterable
from typing import Literal

from hopstar_server.screening.links import has_link

Fault = Literal["abuse", "contact"]


class Screen:
    def __init__(self, words: Iterable[str] = ()) -> None:
        self._words = tuple(word.casefold() for word in words if word)

    def fault(self, text: str, *, name: bool = False) -> Fault | None:
        if any(word in text.casefold() for word in self._words):
            return "abuse"
        return "contact" if has_link(text) else None


DEFAULT = Screen()
