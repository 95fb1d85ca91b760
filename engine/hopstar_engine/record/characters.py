"""Undoing what editors and keyboards do to text, and keeping names safe from that."""

import re
import unicodedata

_QUOTES = '"＂“”„‟″〝〞〟'

_NARROW = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)} | {0x3000: ord(" ")}
_PLAIN = _NARROW | {
    ord(variant): ord(plain)
    for plain, variants in {
        "-": "‐‑‒–—―⁃−─﹘﹣ーｰ→",
        "~": "〜〰∼˜⁓",
        '"': _QUOTES,
        ".": "。｡",
        ",": "、､",
        " ": "\0\x1a\xa0\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
    }.items()
    for variant in variants
}

_ESCAPE = re.compile(rf"\\(?:[uU]\{{((?:10|0?[0-9a-fA-F])?[0-9a-fA-F]{{1,4}})\}}|([\\{_QUOTES}]))")
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")


def plain(text: str) -> str:
    """`text` with look-alikes made ASCII. Each character keeps its index."""
    return text.translate(_PLAIN)


def narrow(text: str) -> str:
    """`text` with only its full-width forms made ASCII."""
    return text.translate(_NARROW)


def escape(value: str) -> str:
    """`value` as it stands between a tag's quotes, on one line."""
    # Any look-alike of `"]` would close the tag, so its bracket goes by number.
    closers = {found.end() - 1 for found in re.finditer(r'"\s*\]', plain(value))}
    written = []
    for index, character in enumerate(value):
        if character in '\\"':
            written.append("\\" + character)
        elif index in closers or unicodedata.category(character) in _UNSAFE_CATEGORIES:
            written.append(f"\\u{{{ord(character):x}}}")
        else:
            written.append(character)
    return "".join(written)


def unescape(written: str) -> str:
    """The value of a tag. A line break in it was a space, before the text was wrapped."""

    def meaning(found: re.Match[str]) -> str:
        number, character = found.groups()
        return chr(int(number, 16)) if number else "\\" if character == "\\" else '"'

    lines = written.split("\n")
    if len(lines) > 1:
        lines = [lines[0].rstrip(), *filter(None, map(str.strip, lines[1:-1])), lines[-1].lstrip()]
    return _ESCAPE.sub(meaning, " ".join(lines))
