"""Telling a web or mail address from a sentence that has no space after its full stop."""

import re
from functools import cache

from hopstar_server.screening.folding import fold

# Browsers take the ideographic full stop for a dot.
_DOT = r"(?:(?<=[a-z0-9])。|(?<=\w)\.)"
_CERTAIN = re.compile(
    "|".join(
        (
            "://",
            rf"www{_DOT}[a-z0-9]",
            rf"{_DOT}[a-z]{{2,}}/",
            rf"{_DOT}xn--",
            rf"\w@[a-z0-9-]+{_DOT}[a-z]{{2}}",
            r"[a-z0-9][(\[]\s*(?:\.|dot)\s*[)\]][a-z]{2}",
            r"\d(?:[.。]\d+){3}",
        )
    ),
    re.IGNORECASE,
)
_ENDING = re.compile(rf"{_DOT}([a-z]{{2,}})(?![a-z0-9])", re.IGNORECASE)
_WELL_KNOWN = frozenset(
    {"COM", "NET", "ORG", "INFO", "BIZ", "XYZ", "APP", "DEV", "IO", "CO", "TV", "GG", "LY"}
    | {"JP", "CN", "KR", "RU", "UK"}
)


def has_link(text: str) -> bool:
    plain = fold(text)
    if not any(sign in plain for sign in ".。/(["):
        return False
    return bool(_CERTAIN.search(plain)) or any(map(_ends_a_domain, _ENDING.findall(plain)))


def _ends_a_domain(word: str) -> bool:
    """Hundreds of words and surnames are top-level domains: "Good game.You too", "Mr.Suzuki".

    So a capitalised word counts only if everybody would read it as an address.
    """
    return word.upper() in (_WELL_KNOWN if word.istitle() else _top_level_domains())


@cache
def _top_level_domains() -> frozenset[str]:
    # Imported on first use, to keep it out of the server's start. Only the list is used, as the
    # library's own matcher misses an address that has Japanese on both sides.
    from linkify_it.tlds import TLDS  # type: ignore[import-untyped]

    return frozenset(TLDS)
