"""The built-in lists, read on first use, and an operator's own words.

A line of a list is a word or a phrase, and `#` begins a comment. `(a|b|)` is a, b or nothing.
A word must stand alone, except at an end that is marked with `~`.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import product

from hopstar_server.screening.edges import script
from hopstar_server.screening.folding import MASK, fold, level
from hopstar_server.screening.matching import Lexicon, Word, shorten

_CHOICE = re.compile(r"\((.*?)\)")
_RARE_BY_CHANCE = 4  # Kana in a row.


@cache
def built_in() -> Lexicon:
    lists = "abuse-en", "abuse-ja", "abuse-names", "contact-en", "contact-ja", "contact-names"
    return Lexicon([_listed(entry, name) for name in lists for entry in entries(name)])


@cache
def innocents(*, name: bool) -> tuple[str, ...]:
    return (*entries("innocent"), *(entries("innocent-names") if name else ()))


def own(words: Iterable[str]) -> Lexicon:
    """These have no syntax, so the script decides whether one counts inside a longer word."""
    return Lexicon([word for word in map(_own, words) if word.letters])


def entries(name: str) -> Iterator[str]:
    text = (files("hopstar_server.screening") / "lists" / f"{name}.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        if entry := line.partition("#")[0].strip():
            choices = (part.split("|") for part in _CHOICE.split(fold(entry)))
            yield from map("".join, product(*choices))


def _listed(entry: str, source: str) -> Word:
    parts = level(entry).strip("~").split()
    return Word("".join(parts), source, len(parts) - 1, entry.startswith("~"), entry.endswith("~"))


def _own(text: str) -> Word:
    folded = level(shorten(fold(text)))
    parts = "".join(letter if _is_spelling(letter) else " " for letter in folded).split()
    letters = "".join(parts)
    scripts = set(map(script, letters.replace("ー", "")))
    anywhere = "kanji" in scripts or ("hiragana" in scripts and len(letters) >= _RARE_BY_CHANCE)
    return Word(letters, "own", len(parts) - 1, anywhere, anywhere)


def _is_spelling(letter: str) -> bool:
    return letter.isalnum() or letter in (MASK, "@", "$") or unicodedata.category(letter) == "So"
