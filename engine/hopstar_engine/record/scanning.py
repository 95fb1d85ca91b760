"""Splitting a record's text into tags and moves, wherever its lines happen to break."""

import re
from dataclasses import dataclass

from hopstar_engine.quoting import quoted
from hopstar_engine.record.characters import narrow, plain, unescape
from hopstar_engine.record.model import COVERED, RecordError

_TAG_OPENING = r'\[\s*+(?P<name>[a-z][a-z0-9_]*+(?:\s++[0-9]++)?)\s*+"'
_FIRST_TAG = re.compile(_TAG_OPENING, re.IGNORECASE)
_NEXT_TAG = re.compile(rf"\n[ \t]*+{_TAG_OPENING}", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""
      (?P<ignored> [\s,]++ | [;\#][^\n]*+ | [0-9]++\s*+[.)]++ )
    | (?P<tag> {_TAG_OPENING} )
    | \{{ (?P<comment> [^{{}}]*+ ) \}}
    | (?P<move> (?: \s*+[-~]\s*+ | [^\s,;\[\]{{}}] )++ )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TAG_CLOSING = re.compile(r'"\s*+\]')


@dataclass(frozen=True, slots=True)
class Tag:
    line: int
    value: str
    """For keywords and numbers: look-alikes are made ASCII, and line breaks are kept."""
    text: str
    """For names: just as it was written."""


@dataclass(slots=True)
class WrittenMove:
    line: int
    text: str
    covered: bool = False


def scan(text: str) -> tuple[dict[str, Tag], list[WrittenMove]]:
    """The tags, by their names in lower case, and the moves. Text above the tags is passed over."""
    folded = plain(text)
    tags: dict[str, Tag] = {}
    moves: list[WrittenMove] = []
    first = _FIRST_TAG.search(folded)
    at = first.start() if first else 0
    line = 1 + text.count("\n", 0, at)
    while at < len(text):
        token = _TOKEN.match(folded, at)
        if token is None:
            found = quoted(text[at:].partition("\n")[0])
            raise RecordError(f"{found} is not a tag, a move or a comment.", "syntax", line)
        end = token.end()
        if token["tag"]:
            name = "".join(token["name"].lower().split())
            if name in tags:
                raise RecordError(
                    f"The tag {quoted(token['name'])} comes twice. A file holds one game.",
                    "bad_tag",
                    line,
                )
            tags[name], end = _tag(text, folded, end, line)
        elif token["move"]:
            moves.append(WrittenMove(line, "".join(token["move"].split())))
        elif moves and (token["comment"] or "").strip().lower() == COVERED:
            moves[-1].covered = True
        line += text.count("\n", at, end)
        at = end
    return tags, moves


def _tag(text: str, folded: str, start: int, line: int) -> tuple[Tag, int]:
    """The tag whose value begins at `start`, and the index just past it."""
    closing = _TAG_CLOSING.search(folded, start)
    value = folded[start : closing.start()] if closing else ""
    # A tag that lost its end would otherwise swallow the next one.
    if closing is None or _NEXT_TAG.search(value):
        raise RecordError('The tag is not closed with "].', "syntax", line)
    written = text[start : closing.start()]
    # A full-width quote shows that the name was widened along with the rest of its line.
    if text[start - 1] == "＂":
        written = narrow(written)
    return Tag(line, value, unescape(written)), closing.end()
