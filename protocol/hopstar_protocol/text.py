"""What people may type as a name or a line of chat."""

import unicodedata

_UNPRINTABLE = frozenset(("Cc", "Cs", "Zl", "Zp"))
_REORDERING = frozenset(("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"))


def require_printable(field: str, text: str) -> None:
    """Refuse control characters, and those that would reorder the text around this one.

    `str.isprintable` is too strict: it refuses the ideographic space and joined or new emoji.
    """
    for letter in text:
        if (
            unicodedata.category(letter) in _UNPRINTABLE
            or unicodedata.bidirectional(letter) in _REORDERING
        ):
            raise ValueError(f"`{field}` has the unprintable character U+{ord(letter):04X}")
