"""Undoing the ways in which one letter can be written as another."""

import re
import unicodedata
from functools import lru_cache

MASK = "*"
DRAWLS = "ーぁぃぅぇぉァィゥェォ"


def _table(pairs: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in pairs.split()}


_LOOK_ALIKES = _table(
    "АA ВB ЕE КK МM НH ОO РP СC ТT УY ХX ЅS ІI ЈJ аa вb гr еe иn кk мm нh оo пn рp сc тt уy хx "
    "цu шw ьb яr ѕs іi јj ԁd һh ԛq ԝw ӏl ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΥY ΧX αa βb γy εe "
    "ηn ιi κk μu νv οo ρp ςc σo τt υu χx ωw ɑa ɡg սu օo ßss ¢c €e 〜ー ’' ‘' "
    "○* ●* ◯* ◎* ⚪* ⚫* ⭕* ＊* ∗* ✱* ‐- ‑- ‒- –- —- ―- −- ─-"
)
# Small capitals, letters in boxes and letters with strokes have no decomposition, only a name.
_LATIN_BY_NAME = re.compile(r".*(?:LATIN|REGIONAL).* (?:LETTER|CAPITAL|DOTLESS) (\w)(?: WITH .*)?")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_VOICING = {"゛": "\u3099", "゜": "\u309a", "\u3099": "\u3099", "\u309a": "\u309a"}
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_STANDS_FOR = _table(
    "0o 1il 3e 4a 5s 7t 8b 9g @a $s !i |il +t vu "
    "ぁあ ぃい ぅう ぇえ ぉお っつ ゃや ゅゆ ょよ ゎわ ゕか ゖけ "
    "力か 工え 口ろ 夕た 卜と 二に 八は 千ち 才お 匕ひ 一ー -ー ~ー"
)


def fold(text: str) -> str:
    """Plain letters of one width, with no accents and nothing invisible.

    Case and the kind of kana stay, since they show where a word begins.
    """
    composed = unicodedata.normalize("NFC", "".join(map(_plain, text)))
    return composed.replace("\u3099", "").replace("\u309a", "")


def level(folded: str) -> str:
    """In lower case and hiragana."""
    return folded.lower().translate(_HIRAGANA)


def readings(letter: str) -> str:
    """Every levelled letter that a folded one may be meant as, itself first."""
    itself = level(letter)
    # Only in katakana does so look like n, and only as a capital does i look like l.
    return itself + {"ソ": "ん", "I": "l", "〇": MASK}.get(letter, _STANDS_FOR.get(itself, ""))


@lru_cache(maxsize=8192)
def _plain(letter: str) -> str:
    if known := _VOICING.get(letter) or _LOOK_ALIKES.get(letter):
        return known
    if letter in _BLANK_LETTERS or unicodedata.category(letter) in ("Cf", "Mn", "Me"):
        return ""
    if (digit := unicodedata.digit(letter, None)) is not None:
        return str(digit)
    parts = unicodedata.normalize("NFKD", letter)
    if parts != letter and len(parts) <= 3:
        return "".join(map(_plain, parts))
    if not letter.isascii() and (latin := _LATIN_BY_NAME.fullmatch(unicodedata.name(letter, ""))):
        return latin[1].lower()
    return letter
