"""Finding listed words in folded text, however they are spaced, drawn out or masked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from hopstar_server.screening import edges
from hopstar_server.screening.folding import DRAWLS, MASK, readings

# A mask may be any letter, so each one multiplies the work. The newest are the ones read.
_MASKS_READ = 6
_LONG_RUN = re.compile(r"(.)\1{3,}", re.DOTALL)
_LONG_GAP = re.compile(rf"([\W_〇{DRAWLS}]{{3}})[\W_〇{DRAWLS}]+([\W_〇{DRAWLS}]{{2}})")
_GAP = re.compile(r"[^\w'*@$!|+]+|_+")
_NEW_CLAUSE = re.compile(r"[.,!?;:] |[、。?\n]")
_MOVES_OR_NUMBERS = re.compile(r"(?:[A-Za-z]1?\d\W*)+[A-Za-z]?|[\d\W_]+")


class Word(NamedTuple):
    letters: str
    spaces: int = 0
    open_start: bool = False
    open_end: bool = False


class Trie:
    """Each node branches when first visited, so that a long list costs little to load."""

    def __init__(self, words: Sequence[Word], depth: int = 0) -> None:
        self._words = words
        self._depth = depth
        self.letter = words[0].letters[depth - 1] if depth else ""
        self.complete = [word for word in words if len(word.letters) == depth]

    @cached_property
    def branches(self) -> dict[str, "Trie"]:
        groups = defaultdict(list)
        for word in self._words:
            if len(word.letters) > self._depth:
                groups[word.letters[self._depth]].append(word)
        return {letter: Trie(words, self._depth + 1) for letter, words in groups.items()}


def shorten(folded: str) -> str:
    """Without the padding that would only make the search longer."""
    return _LONG_GAP.sub(r"\1\2", _LONG_RUN.sub(r"\1\1\1", folded))


def find(root: Trie, text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each listed word."""
    masks = [at for at, letter in enumerate(text) if letter in "*〇"][-_MASKS_READ:]
    first = root.branches
    begun: dict[Trie, int] = {}
    in_gap = False
    for at, letter in enumerate(text):
        meanings, is_filler = _read(letter)
        reached = dict(begun) if is_filler else {}
        for meaning in meanings:
            for node, start in begun.items():
                if child := node.branches.get(meaning):
                    reached[child] = start
                    if child.complete and _stands(child, text, start, at + 1):
                        yield start, at + 1
                elif meaning == node.letter and not in_gap:
                    reached[node] = start
                    if node.complete and _stands(node, text, start, at + 1):
                        yield start, at + 1
            if child := first.get(meaning):
                reached.setdefault(child, at)
                if child.complete and _stands(child, text, at, at + 1):
                    yield at, at + 1
        if at in masks:
            for node, start in begun.items():
                reached.update(dict.fromkeys(node.branches.values(), start))
        begun, in_gap = reached, letter.isspace()


@lru_cache(maxsize=8192)
def _read(letter: str) -> tuple[str, bool]:
    """What it may mean, and whether it may also mean nothing."""
    if letter.isspace():
        return "", True
    return readings(letter), letter in DRAWLS or letter == "〇" or not letter.isalnum()


def _stands(node: Trie, text: str, start: int, end: int) -> bool:
    """Whether these letters are the word, and not a part of others that happens to spell it."""
    written = text[start:end]
    pieces = _GAP.split(written)
    for word in node.complete:
        scattered = len(pieces) > word.spaces + 1 and written != word.letters
        if (
            ((word.open_start and not scattered) or edges.begins(text, start))
            and ((word.open_end and not scattered) or edges.ends(text, end))
            and (written.lower() == word.letters or not _is_chance(word, written, pieces))
        ):
            return True
    return False


def _is_chance(word: Word, written: str, pieces: list[str]) -> bool:
    if _NEW_CLAUSE.search(written) and max(map(len, pieces)) > 2:
        return True
    if MASK in written and MASK not in word.letters and any(map(str.isspace, written)):
        return not word.spaces
    return bool(_MOVES_OR_NUMBERS.fullmatch(written))
