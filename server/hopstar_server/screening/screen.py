"""The verdict on one name or text."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal

from hopstar_server.screening import wordlists
from hopstar_server.screening.addresses import has_address
from hopstar_server.screening.folding import fold, level
from hopstar_server.screening.links import has_link
from hopstar_server.screening.matching import Trie, find, shorten
from hopstar_server.screening.phones import has_phone

Fault = Literal["abuse", "contact"]

_NAMES_REMEMBERED = 4096
_ABUSE = "abuse-en", "abuse-ja"
_CONTACT = "contact-en", "contact-ja"


class Screen:
    """The built-in lists, and an operator's own words, which count as abuse."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._words = tuple(words)
        self._judge_name = lru_cache(_NAMES_REMEMBERED)(self._judge)

    def fault(self, text: str, *, name: bool = False) -> Fault | None:
        """Why strangers may not see this, if they may not. Lines are joined with a newline.

        A name is held to more words than a sentence: "that was stupid of me" is no insult.
        """
        return self._judge_name(text, True) if name else self._judge(text, False)

    @cached_property
    def _own(self) -> Trie:
        return wordlists.own(self._words)

    def _judge(self, text: str, name: bool) -> Fault | None:
        folded = fold(text)
        short, levelled = shorten(folded), level(folded)
        if self._words and any(find(self._own, short)):
            return "abuse"
        if _has_listed(short, *_ABUSE) or (name and _has_listed(short, "abuse-names")):
            return "abuse"
        if _has_listed(short, *_CONTACT) or (name and _has_listed(short, "contact-names")):
            return "contact"
        if has_link(text) or has_phone(levelled) or has_address(levelled, name=name):
            return "contact"
        return None


def _has_listed(text: str, *lists: str) -> bool:
    return any(span not in _excused(text) for span in find(wordlists.built_in(*lists), text))


@lru_cache(maxsize=1)
def _excused(text: str) -> frozenset[tuple[int, int]]:
    """Every span that lies within an innocent word."""
    lowered = text.lower()
    return frozenset(
        (start, end)
        for innocent in wordlists.innocents()
        for within in (text, lowered)
        if innocent in within
        for found in re.finditer(re.escape(innocent), within)
        for start in range(*found.span())
        for end in range(start + 1, found.end() + 1)
    )


DEFAULT = Screen()
