"""Room codes: too many to guess, and easy to read aloud."""

import unicodedata

from hopstar_protocol.errors import Refusal

# No vowels, so that no code spells a word, and none of 0, 1 and L, which look like letters.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 10
_LOCAL = "L"


def make_code(entropy: bytes) -> str:
    number = int.from_bytes(entropy)
    letters = []
    for _ in range(LENGTH):
        number, index = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[index])
    return "".join(letters)


def as_local(code: str) -> str:
    """The code of a room that a browser keeps. No server makes one like it."""
    return _LOCAL + code[1:]


def is_local(code: str) -> bool:
    return code.startswith(_LOCAL)


def read_code(typed: str) -> str:
    code = fold_code(typed)
    if len(code) != LENGTH or not set(code.removeprefix(_LOCAL)) <= set(ALPHABET):
        raise Refusal("unknown_room", f"A room code is {LENGTH} of the characters {ALPHABET}.")
    return code


def fold_code(typed: str) -> str:
    """The code that a person meant, in any case and width, with any spaces and dashes."""
    folded = unicodedata.normalize("NFKC", typed).upper()
    return "".join(letter for letter in folded if not _separates(letter))


def _separates(letter: str) -> bool:
    # A Japanese keyboard types the long vowel mark for a dash. PostgreSQL cannot look up a NUL.
    return letter.isspace() or letter in "ー−" or unicodedata.category(letter) in ("Pd", "Cf", "Cc")
