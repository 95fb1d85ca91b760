"""Splitting a record's text into tags, moves and asides, wherever its lines happen to break."""

import re
from collections import defaultdict

from hopstar_engine.quoting import quoted
from hopstar_engine.record.characters import narrow, plain, unescape
from hopstar_engine.record.model import COVERED, HINTED, RecordError
from hopstar_engine.record.tokens import (
    MOVE_LIKE,
    MOVE_NUMBER,
    SCORE,
    Aside,
    Tag,
    WrittenMove,
    order_of,
)


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


_TAG_OPENING = _pattern(r'\[\s*+(?P<name>[a-z][a-z0-9_]*+(?:\s++[0-9]++)?)\s*+"')
_TAG_CLOSING = _pattern(r'"\s*+\]')
_TAG_ON_A_NEW_LINE = _pattern(rf"\n[ \t]*+{_TAG_OPENING.pattern}")
_OUR_TAGS = r"(?:hopstar|game|date|options|start|fen|places|reason|(?:player|color)[0-9]++)"
_BROKEN_TAG = _pattern(rf'\[\s*+{_OUR_TAGS}\b | \(?{_OUR_TAGS}\s*+"')

_MOVE_LIKE = _pattern(MOVE_LIKE)
_NUMBERED_MOVE = _pattern(rf"{MOVE_NUMBER}\s*+{MOVE_LIKE}")
_LETTER = r"[^\s,;\[\]{}()`*「」]"
_JOINT = r"\s*+[-~]\s*+(?=[0-9]?[a-z][0-9])"
_TOKEN = _pattern(
    rf"""
      (?P<tag> {_TAG_OPENING.pattern} )
    | \{{ (?P<braces> [^{{}}]*+ ) \}}
    | (?P<comment> [;\#][^\n]*+ )
    | (?P<variation> \( )
    | (?P<score> 1-0 | 0-1 | 1/2-1/2 | ½-½ ) (?= [ \t]*+ (?: $ | [\n\[{{;`.] ) )
    | {MOVE_NUMBER}
    | (?P<ignored>
          [\s,`*「」]++ | \$[0-9]++ | e\.p\. | [0-9]++ :? (?=[ \t]++{MOVE_LIKE})
        | (?:(?!\w|\#){_LETTER})++ (?!{_LETTER})
      )
    | (?P<word> (?: {_JOINT} | (?!\$[0-9]){_LETTER} )++ )
    """
)
_REMARK = _pattern(rf"(?: (?!{_TAG_OPENING.pattern}) [^\n] )++")
_IN_A_VARIATION = _pattern(rf"\{{[^{{}}]*+\}} | [()] | {_TAG_OPENING.pattern}")


def scan(text: str) -> tuple[dict[str, Tag], list[WrittenMove], dict[int, list[Aside]]]:
    """The tags by their names in lower case, the moves, and the asides by the moves before them."""
    scanner = _Scanner(text)
    scanner.run()
    return scanner.tags, scanner.moves, scanner.asides


class _Scanner:
    """Each method that takes a part of the text returns the index just past it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = plain(text)
        self.tags: dict[str, Tag] = {}
        self.moves: list[WrittenMove] = []
        self.asides: dict[int, list[Aside]] = defaultdict(list)
        self.at = 0
        self.line = 1
        self.order: int | None = None
        """Set between a number and its move."""
        self.is_numbered = False
        self.follows_move = False
        """On the same line as a move, every word is taken for another."""
        self.prose: str | None = None
        """The kind of aside that the next line is taken to go on with."""

    def run(self) -> None:
        if first := _TAG_OPENING.search(self.folded):
            self.asides[0].append(Aside(1, self.folded[: first.start()], "greeting"))
            self._advance(first.start())
        while self.at < len(self.text):
            token = _TOKEN.match(self.folded, self.at)
            self._advance(self._remark() if self._is_remark(token) else self._token(token))

    def _advance(self, end: int) -> None:
        self.line += self.text.count("\n", self.at, end)
        self.at = end

    def _is_remark(self, token: re.Match[str] | None) -> bool:
        if self.follows_move or self.order is not None:
            return False
        if token is None:
            return self.prose is not None or self.folded[self.at] not in "{}"
        if token["number"] and self.prose:
            ahead = order_of(token["number"], token["dots"]) - self._last_order()
            has_move = _NUMBERED_MOVE.match(self.folded, self.at)
            if self.prose == "postscript":
                return not has_move or ahead <= 0
            # After the very next number, even a mistyped word is a move.
            return not has_move and ahead not in (1, 2)
        if token["word"] and _MOVE_LIKE.match(token["word"]):
            return self.prose is not None and self.is_numbered
        return bool(token["word"] or (self.prose and (token["variation"] or token["score"])))

    def _last_order(self) -> int:
        return self.moves[-1].order if self.moves else 1

    def _remark(self) -> int:
        found = _REMARK.match(self.folded, self.at)
        assert found
        is_postscript = self.prose == "postscript"
        if _BROKEN_TAG.match(found[0]) or (not is_postscript and _TAG_CLOSING.search(found[0])):
            raise self._stray()
        aside = Aside(self.line, found[0], "postscript" if is_postscript else "remark")
        self.asides[len(self.moves)].append(aside)
        self.prose = aside.kind
        return found.end()

    def _token(self, token: re.Match[str] | None) -> int:
        if token is None:
            raise self._stray()
        if token["tag"]:
            return self._tag(token)
        if token["variation"]:
            return self._variation()
        if token["word"]:
            self._move(token["word"])
        elif token["number"]:
            self.order, self.is_numbered = order_of(token["number"], token["dots"]), True
        elif token["comment"]:
            self._comment(token["comment"])
        elif token["score"]:
            self._score(token["score"])
        elif self.moves and (token["braces"] or "").strip().lower() == COVERED:
            self.moves[-1].covered = True
        elif self.moves and (token["braces"] or "").strip().lower() == HINTED:
            self.moves[-1].hinted = True
        elif "\n" in token[0]:
            self.follows_move = False
        return token.end()

    def _stray(self) -> RecordError:
        found = quoted(self.text[self.at :].partition("\n")[0])
        return RecordError(f"{found} is not a tag, a move or a comment.", "syntax", self.line)

    def _move(self, word: str) -> None:
        order = self._last_order() + 1 if self.order is None else self.order
        self.moves.append(WrittenMove(self.line, "".join(word.split()), order))
        self.order, self.follows_move, self.prose = None, True, None

    def _comment(self, comment: str) -> None:
        starts_line = not self.folded[self.folded.rfind("\n", 0, self.at) + 1 : self.at].strip()
        if not starts_line and (tag := _TAG_OPENING.search(comment)):
            raise RecordError(
                f"The tag {quoted(tag['name'])} is in a comment, which runs from "
                f"{quoted(comment[0])} to the end of the line. Give the tag a line of its own.",
                "ambiguous",
                self.line,
            )
        self.asides[len(self.moves)].append(Aside(self.line, comment, "comment"))

    def _score(self, score: str) -> None:
        if self.tags.setdefault(SCORE, Tag(self.line, score, score)).value != score:
            first = self.tags[SCORE].value
            raise RecordError(f"The result is both {first} and {score}.", "bad_result", self.line)
        self.order, self.follows_move, self.prose = None, False, "postscript"

    def _variation(self) -> int:
        if self.order is not None:
            raise self._stray()
        depth = 0
        for mark in _IN_A_VARIATION.finditer(self.folded, self.at):
            if mark["name"]:
                break
            depth += {"(": 1, ")": -1}.get(mark[0], 0)
            if not depth:
                aside = Aside(self.line, self.folded[self.at : mark.end()], "variation")
                self.asides[len(self.moves)].append(aside)
                return mark.end()
        raise RecordError("The ( is not closed with ).", "syntax", self.line)

    def _tag(self, opening: re.Match[str]) -> int:
        name, start = "".join(opening["name"].lower().split()), opening.end()
        if name in self.tags:
            raise RecordError(
                f"The tag {quoted(opening['name'])} comes twice. A file holds one game.",
                "bad_tag",
                self.line,
            )
        closing = _TAG_CLOSING.search(self.folded, start)
        end = closing.start() if closing else start
        value, written, quote = self.folded[start:end], self.text[start:end], self.text[start - 1]
        # A tag that lost its end would otherwise swallow the next one. Between straight quotes,
        # curly ones on the same line may be a part of a name.
        swallows = _TAG_OPENING.search(written if quote == '"' else value)
        if closing is None or swallows or _TAG_ON_A_NEW_LINE.search(value):
            raise RecordError('The tag is not closed with "].', "syntax", self.line)
        # A full-width quote shows that the name was widened along with the rest of its line.
        self.tags[name] = Tag(
            self.line, value, unescape(narrow(written) if quote == "＂" else written)
        )
        self.order, self.follows_move = None, False
        if self.moves and name in ("places", "reason"):
            self.prose = "postscript"
        return closing.end()
