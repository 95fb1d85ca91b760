"""Saying things in the user's language, with other people's text kept harmless."""

import re

from hopstar_client.terminal.names import isolated
from hopstar_client.terminal.phrases import PHRASES
from hopstar_protocol.errors import Refusal
from hopstar_protocol.text import require_printable


def printable(text: str) -> str:
    """The text with nothing that a terminal would obey. A server's checks are not relied on."""
    letters = []
    for letter in text:
        try:
            require_printable("text", letter)
        except ValueError:
            letter = "�"
        letters.append(letter)
    return "".join(letters)


class Words:
    def __init__(self, language: str) -> None:
        self._column = ("en", "ja").index(language)

    def __call__(self, key: str, /, **values: object) -> str:
        # Isolated after `printable`, which would replace the marks that do it.
        safe = {blank: isolated(printable(str(value))) for blank, value in values.items()}
        return PHRASES[key][self._column].format(**safe)

    def known(self, key: str, fallback: object) -> str:
        """For words that come from the server, which may be newer than these phrases."""
        return self(key) if key in PHRASES else printable(str(fallback))

    def cpu(self, level: str | None) -> str:
        """What to call a CPU of this level or rank."""
        name = self.known(f"level_{level}", level)
        if kyu := re.fullmatch("([0-9]+)kyu", name):
            name = self("kyu", count=kyu[1])
        elif dan := re.fullmatch("([1-9])dan", name):
            name = self("dan", count=self("dan_numerals")[int(dan[1]) - 1])
        return self("cpu", level=name)

    def refusal(self, refusal: Refusal) -> str:
        by_code = self.known(f"why_{refusal.code}", refusal.message)
        line = self.known(f"why_{refusal.reason}", by_code)
        return self("failed_hop", hop=refusal.hop, why=line) if refusal.hop else line
