"""From a saved file's bytes to text in a format that we know."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hopstar_engine.quoting import quoted
from hopstar_engine.record.characters import plain
from hopstar_engine.record.model import FORMAT, RecordError

_SIGNATURE = re.compile(r'\[\s*hopstar\s*"([^"]*)', re.IGNORECASE)
_ACCENTED_LETTER = re.compile(rb"(?<=[a-z])[\xc0-\xff]{1,2}|[\xc0-\xff]{1,2}(?=[a-z])")


def decode(data: bytes | str) -> str:
    """The text, with plain line ends. The right encoding is one that reveals the first tag."""
    for text in [data] if isinstance(data, str) else _readings(bytes(data)):
        text = re.sub(r"\r\r\n|\r\n|\r", "\n", text)
        if signature := _SIGNATURE.search(plain(text)):
            _check_format(signature[1].strip(), 1 + text.count("\n", 0, signature.start()))
            return text
    raise RecordError(
        'This is not a game record: it has no [Hopstar "1"] tag, '
        "or is not text in UTF-8, UTF-16 or Shift_JIS.",
        "not_a_record",
    )


def _check_format(version: str, line: int) -> None:
    """This comes before all parsing, as a newer format may have another syntax."""
    if not re.fullmatch("[0-9]{1,9}", version):
        raise RecordError(f"The format is a number, not {quoted(version)}.", "bad_tag", line)
    if int(version) > FORMAT:
        raise RecordError(
            f"This record has format {version}, and this Hopstar reads up to {FORMAT}. "
            "Update Hopstar to read it.",
            "newer_format",
            line,
        )


def _readings(data: bytes) -> Iterator[str]:
    # "Renée" in Windows-1252 is also valid Shift_JIS, for a rare kanji amid Latin letters.
    is_western = _ACCENTED_LETTER.sub(b"", data).isascii()
    legacy = ("cp1252", "cp932") if is_western else ("cp932", "cp1252")
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", *legacy):
        with suppress(UnicodeDecodeError):
            yield data.decode(encoding)
