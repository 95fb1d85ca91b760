"""Players' names, which may look blank, look alike or run from right to left."""

import unicodedata

# Letters and symbols that are drawn as nothing: the Hangul fillers and the empty Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def looks(name: str) -> str:
    """Equal for names that look alike, and empty for one that looks blank."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKC", name).casefold()
        if letter not in _BLANKS and not unicodedata.category(letter).startswith(("Cf", "M", "Z"))
    )


def isolated(name: str) -> str:
    """The name as it can stand in a line without turning the words around it."""
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if right_to_left else name
