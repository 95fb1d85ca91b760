"""Where a word begins and ends in folded text, which in Japanese no space shows."""

import re
from functools import lru_cache

from hopstar_server.screening.folding import DRAWLS, level

# What may be written against a word and leave it a word: おまえ[ばか]だろ, but not [ばか]り.
_LEADERS = (
    *("おまえ", "お前", "てめえ", "てめー", "あんた", "きさま", "こいつ", "あいつ", "おめー"),
    *(
        "おまえは",
        "お前は",
        "あんたは",
        "きみは",
        "君は",
        "おまえが",
        "お前が",
        "おまえも",
        "お前も",
    ),
    *("おまえら", "お前ら", "この", "まじ", "まじで", "ほんと", "ほんとに", "本当に", "ほんま"),
    *("はやく", "早く", "はよ", "さっさと", "とっとと", "いいから", "もう", "みんな", "全員"),
    *("くそ", "ばか", "ばーか", "あほ", "ざこ", "しね", "きもい", "うざい", "うるさい", "超", "xx"),
)
_FOLLOWERS = re.compile(
    "だ(?:な|ね|よ|ろ|わ|から|$|\\W)|です|じゃん|じゃね|じゃないの|やろ|やん|やな|すぎ|なの|なん|"
    "ども|くん|ちゃん|さん|しね|ばか|あほ|かす|ぼけ|ざこ|くず|ごみ|おまえ|xx|"
    "[かがめよやねなっ][よねっー]?(?![ぁ-ん])"
)
# Digits end a word when they end the whole name, as in "idiot99", but not inside a room's code.
_NUMBER_BEFORE = re.compile(r"(?<![A-Za-z0-9])[0-9]{1,4}\Z")
_NUMBER_AFTER = re.compile(r"[0-9]{1,8}(?![A-Za-z0-9])")
_LONGEST_AFFIX = 6


@lru_cache(maxsize=8192)
def script(letter: str) -> str | None:
    if "ぁ" <= letter <= "ゖ":
        return "hiragana"
    if "ァ" <= letter <= "ヺ":
        return "katakana"
    if not letter.isalnum():
        return None
    return "kanji" if letter >= "々" else "alphabet"


def begins(text: str, at: int) -> bool:
    lead = text[max(0, at - _LONGEST_AFFIX) : at]
    before, first = lead.rstrip("ー")[-1:], text[at]
    if not before or level(lead).endswith(_LEADERS):
        return True
    if before == "'":  # The s of "it's hit" begins nothing.
        return not lead[-2:-1].isalpha()
    if before.isdigit():
        return not first.isdigit() and bool(_NUMBER_BEFORE.search(lead))
    if (script(before), script(first)) == ("kanji", "hiragana"):  # An ending, as in 少しね.
        return False
    return _differ(before, first)


def ends(text: str, at: int) -> bool:
    last = text[max(0, at - _LONGEST_AFFIX) : at].rstrip("ー")[-1:] or "ー"
    rest = text[at : at + 2 * _LONGEST_AFFIX].lstrip(DRAWLS)
    if not rest or _FOLLOWERS.match(level(rest)):
        return True
    if rest[0].isdigit():
        return not last.isdigit() and bool(_NUMBER_AFTER.match(rest))
    return _differ(last, rest[0])


def _differ(left: str, right: str) -> bool:
    return not script(left) or script(left) != script(right) or (left.islower() and right.isupper())
