"""The verdict on one name or text."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Literal

from hopstar_server.screening import wordlists
from hopstar_server.screening.addresses import has_address
from hopstar_server.screening.folding import fold, level
from hopstar_server.screening.links import has_link
from hopstar_server.screening.matching import Lexicon, find, shorten
from hopstar_server.screening.phones import has_phone

Fault = Literal["abuse", "contact"]

_NAMES_REMEMBERED = 4096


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
    def _own(self) -> Lexicon:
        return wordlists.own(self._words)

    def _judge(self, text: str, name: bool) -> Fault | None:
        folded = fold(text)
        short, levelled = shorten(folded), level(folded)
        if self._words and any(find(self._own, short)):
            return "abuse"
        if listed := _listed(short, name):
            return listed
        if has_link(folded) or has_phone(levelled) or has_address(levelled, name=name):
            return "contact"
        return None


def _listed(text: str, name: bool) -> Fault | None:
    fault: Fault | None = None
    excused = None
    for word, start, end in find(wordlists.built_in(), text):
        if word.source.endswith("-names") and not name:
            continue
        excused = excused or _excused(text, name)
        if excused[start] >= end:
            continue
        if word.source.startswith("abuse"):
            return "abuse"
        fault = "contact"
    return fault


def _excused(text: str, name: bool) -> list[int]:
    """For each place in the text, where the innocent word that covers it ends."""
    ends = [0] * len(text)
    spans = [
        found.span()
        for within in {text, text.lower()}
        for innocent in wordlists.innocents(name=name)
        if innocent in within
        for found in re.finditer(re.escape(innocent), within)
    ]
    for start, end in sorted(spans, key=lambda span: span[1]):
        ends[start:end] = [end] * (end - start)
    return ends


DEFAULT = Screen()
