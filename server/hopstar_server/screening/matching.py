"""Finding listed words in folded text, however they are spaced, drawn out or masked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from hopstar_server.screening import edges
from hopstar_server.screening.folding import DRAWLS, MASK, level, readings

# A mask may be any letter, so each one multiplies the work. The newest are the ones read.
_MASKS_READ = 6
_MASK = re.compile("[*〇]")
_DRAWL = re.compile(f"[{DRAWLS}]")
_TRIPLE = re.compile(r"(.)\1\1")
_SYLLABLE = re.compile("[きしちにひみりぎじびぴ][ゃゅょ]|[うゔふ][ぁぃぇぉ]|[てで]ぃ|[しじち]ぇ")
_LONG_RUN = re.compile(r"(.)\1{3,}", re.DOTALL)
_LONG_GAP = re.compile(rf"([\W_〇{DRAWLS}]{{3}})[\W_〇{DRAWLS}]+([\W_〇{DRAWLS}]{{2}})")
_GAP = re.compile(r"[^\w'*@$!|+]+|_+")
_NEW_CLAUSE = re.compile(r"[.,!?;:] |[、。?\n]")
_MOVES_OR_NUMBERS = re.compile(r"(?:[A-Za-z]1?\d\W*)+|[\W\d_]+")


class Word(NamedTuple):
    letters: str
    source: str  # The list that it is on.
    spaces: int = 0
    open_start: bool = False
    open_end: bool = False


class Found(NamedTuple):
    word: Word
    start: int
    end: int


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


class Lexicon:
    def __init__(self, words: Sequence[Word]) -> None:
        self.all = Trie(words)
        self.anywhere = Trie([word for word in words if word.open_start])


def shorten(folded: str) -> str:
    """Without the padding that would only make the search longer."""
    return _LONG_GAP.sub(r"\1\2", _LONG_RUN.sub(r"\1\1\1", folded))


def find(lexicon: Lexicon, text: str) -> Iterator[Found]:
    masks = [mask.start() for mask in _MASK.finditer(text)][-_MASKS_READ:]
    begun: dict[Trie, int] = {}  # Each word that may be under way, and where it started.
    after_space = after_small = False
    for at, (meanings, is_filler, is_small) in enumerate(map(_read, text)):
        reached = dict(begun) if is_filler else {}
        root = lexicon.anywhere if after_small and is_small else lexicon.all
        for meaning in meanings:
            for node, start in begun.items():
                child = node.branches.get(meaning)
                if not child and meaning == node.letter and not after_space:
                    child = node
                if child:
                    reached[child] = start
                    if child.complete:
                        yield from _standing(child, text, start, at + 1)
            if child := root.branches.get(meaning):
                reached.setdefault(child, at)
                if child.complete:
                    yield from _standing(child, text, at, at + 1)
        if at in masks:
            for node, start in begun.items():
                reached.update(dict.fromkeys(node.branches.values(), start))
        # An x may be the xX that decorates a name.
        begun, after_space, after_small = reached, not meanings, is_small and meanings != "x"


@lru_cache(maxsize=8192)
def _read(letter: str) -> tuple[str, bool, bool]:
    """What it may mean, whether it may also mean nothing, and whether it is in lower case."""
    if letter.isspace():
        return "", True, False
    is_filler = letter in DRAWLS or letter == "〇" or not letter.isalnum()
    return readings(letter), is_filler, letter.islower()


def _standing(node: Trie, text: str, start: int, end: int) -> Iterator[Found]:
    """The words that these letters are, if they do not spell one only by chance."""
    for word in node.complete:
        if not (word.open_end or edges.ends(text, end)):
            continue
        if not (word.open_start or edges.begins(text, start)):
            continue
        if level(text[start:end]) == word.letters or _is_disguise(word, text, start, end):
            yield Found(word, start, end)


def _is_disguise(word: Word, text: str, start: int, end: int) -> bool:
    written = text[start:end]
    pieces = _GAP.split(written)
    if len(pieces) > word.spaces + 1 and not (edges.begins(text, start) and edges.ends(text, end)):
        return False
    if _NEW_CLAUSE.search(written[:-1]) and max(map(len, pieces)) > 2:
        return False
    if _MOVES_OR_NUMBERS.fullmatch(text, start, end + text[end : end + 1].isdigit()):
        return False
    # These small kana make another sound: ウェザー draws out no うざ, and でしょ hides no でしよ.
    if any(syllable not in word.letters for syllable in _SYLLABLE.findall(level(written))):
        return False
    if word.spaces or word.open_start:
        return True
    if MASK in written and " " in written:
        return False
    # A letter that is only doubled is spelling, as in "assess". Drawing it out takes three.
    is_longer = written.isalpha() and len(_DRAWL.sub("", written)) > len(word.letters)
    return not is_longer or bool(_TRIPLE.search(written.lower()))
