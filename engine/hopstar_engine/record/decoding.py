"""From a saved file's bytes to text in a format that we know."""

import re
from collections.abc import Iterator
from math import inf

from hopstar_engine.quoting import quoted
from hopstar_engine.record.characters import plain
from hopstar_engine.record.model import FORMAT, RecordError

_SIGNATURE = re.compile(r'\[\s*+hopstar\s*+"([^"]*)', re.IGNORECASE)
_MAIL_QUOTING = re.compile(r"^(?:[^\S\n]*+[>＞|｜])++", re.MULTILINE)
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("ascii", "cp932", "cp1252"),
]


def decode(data: bytes | str) -> str:
    """The text, with plain line ends and without a mail's quoting. Each line keeps its number."""
    if not data:
        raise RecordError("The record is empty.", "not_a_record")
    for reading in [data] if isinstance(data, str) else _readings(bytes(data)):
        text = _MAIL_QUOTING.sub("", re.sub(r"\r\r\n|\r\n|\r", "\n", reading))
        if signature := _SIGNATURE.search(plain(text)):
            _check_format(signature[1].strip(), 1 + text.count("\n", 0, signature.start()))
            return text
    raise RecordError(
        'This is not a game record: it has no [Hopstar "1"] tag, '
        "or is not text in UTF-8, UTF-16, Shift_JIS or Windows-1252.",
        "not_a_record",
    )


def _readings(data: bytes) -> Iterator[str]:
    """The likeliest first, but UTF-8 before all, as Hopstar's own files must come back exactly."""
    from charset_normalizer import from_bytes

    # Only the start is judged, as the names are there. No language is looked for, as the English
    # tags would count against Shift_JIS. Nothing is too messy, as full-width text scores badly.
    matches = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1024,
        language_threshold=2,
        threshold=inf,
        preemptive_behaviour=False,
    )
    return map(str, sorted(matches, key=lambda match: match.encoding != "utf_8"))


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
