"""The operator's own words to screen, read from a list as people paste one."""

import re
import unicodedata
from collections.abc import Iterator

from hopstar_protocol.errors import Refusal
from hopstar_protocol.text import require_printable

WORDS = 2000
WORD_LENGTH = 48

# A plain space is not here, as it joins the words of a phrase.
_BETWEEN = re.compile(r"[,;|/\t、，､；／・･\u3000]")
_BULLET = re.compile(r"^(?:[-*•●○■□‣–]\s+|[•●■□‣]|\(?\d{1,4}[.)](?!\d)\s*|[①-⑳]\s*)")
# A comment, the fence of a block of code, or the line with which Excel names its separator.
_NO_WORDS = re.compile(r"\W*(?:# |```|sep=.?$)")
_NUMBER = re.compile(r"\d{1,4}")
_WRAPPING = " \"'“”‘’「」『』[]"


def read_words(pasted: str) -> tuple[str, ...]:
    """In their order, each once. Nothing is taken unless all of it is."""
    words: dict[str, str] = {}
    for number, line in enumerate(pasted.splitlines(), 1):
        for word in _words_of(line):
            _require_usable(word, number)
            words.setdefault(word.casefold(), word)
    if len(words) > WORDS:
        message = f"There may be {WORDS} words, and these are {len(words)}."
        raise Refusal("bad_request", message, "too_many_words")
    return tuple(words.values())


def _words_of(line: str) -> Iterator[str]:
    if _NO_WORDS.match(line):
        return
    cells = [cell for cell in map(_tidy, _BETWEEN.split(line)) if cell]
    is_numbered = len(cells) > 1 and _NUMBER.fullmatch(cells[0]) and not cells[1].isdigit()
    for cell in cells[1:] if is_numbered else cells:
        # A rule drawn with dashes is no word, but an emoji may be.
        if any(letter.isalnum() or unicodedata.category(letter) == "So" for letter in cell):
            yield cell


def _tidy(cell: str) -> str:
    visible = "".join(letter for letter in cell if unicodedata.category(letter) != "Cf")
    # Folding would turn a circled number into a digit of the word.
    plain = unicodedata.normalize("NFKC", _BULLET.sub("", visible.strip()))
    return _BULLET.sub("", " ".join(plain.split()).strip(_WRAPPING)).strip(_WRAPPING)


def _require_usable(word: str, line: int) -> None:
    def refusal(reason: str, fault: str) -> Refusal:
        return Refusal("bad_request", f"Line {line} has {fault}.", reason, line=line)

    if len(word) > WORD_LENGTH:
        raise refusal("long_word", f"a word of more than {WORD_LENGTH} characters")
    if len(word) == 1 and (word.isascii() or "\u3040" <= word <= "\u30ff"):
        raise refusal("short_word", f"the single letter {word}, which ordinary talk is full of")
    try:
        require_printable("word", word)
    except ValueError:
        raise refusal("unprintable_word", "a character that cannot be printed") from None
