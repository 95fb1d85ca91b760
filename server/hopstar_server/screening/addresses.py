"""Where somebody can be reached: an account, a mailbox spelled out in words, or a home."""

import re

_SERVICE = r"(?:(?<![a-z])(?:line|ig|snap|sc|fb|dc|psn|id|x)|(?<![んど])らいん|あいでぃー?)"
# Longer than a square's name, and not a plain word.
_HANDLE = r"(?:[a-z]{3,20}[.-]?\d|[a-z0-9]{1,20}_[a-z0-9_]|\d{1,8}[a-z]{4})"
_DOT = r"(?:[ (\[]{1,3}dot[ )\]]{1,3}| ?どっと ?| \. ?)"
_ENDING = r"(?:(?:com|net|org|jp|co|ne|io|gg|edu|uk)(?![a-z])|こむ|ねっと|じぇ[ーい]ぴー)"
_NUMBER = r"[\d一二三四五六七八九十]"
_PLACE = r"[一-鿿ゖ々]"
_NOT_A_STREET = (
    r"(?:the|a|an|my|your|this|that|one|way|to|in|on|of|is|and|more|moves?|hops?|pieces?|long)\b"
)
_STREET = r"(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|drive|crescent|terrace)\b"
_ONLINE = (
    rf"{_SERVICE}\W{{0,3}}(?:(?:is|は|の|id|name)\W{{0,3}}){{0,2}}(?<![a-z]{{5}}){_HANDLE}",
    r"(?<![a-z])id ?(?:[:=→]|は) ?[a-z0-9]{4}",
    rf"(?<![a-z0-9])@{_HANDLE}",
    r"[a-z]{2}#\d{4}(?!\d)",
    rf"\w{_DOT}{_ENDING}",
    r"[a-z0-9] ?@ ?[a-z]{2,20} ?[.,、] ?(?:com|net|org|jp|co|ne)\b",
    r"[a-z0-9] ?[(\[]at[)\]] ?[a-z]",
)
_POSTAL = (
    r"〒 ?\d",
    r"(?<![\d-])(?!\d\d0[-ー][1-9]\d\d0)\d{3}[-ー]\d{4}(?![\d-])",
    rf"{_NUMBER} ?(?:丁目|ちょうめ) ?の?{_NUMBER}|[市区町]{_PLACE}{{1,6}}{_NUMBER}丁目",
    rf"{_NUMBER}(?:番地|ばんち(?!ゃ|が|ょ|か|い))|\d番\d{{1,3}}号",
    r"\w[市区郡]\w{1,8} ?\d{1,4}(?:[-ーの]\d{1,3}){2}",
    rf"\w[市区郡]{_PLACE}{{1,8}} ?\d{{1,4}}[-ー]\d{{1,3}}(?![\dで])",
    rf"(?<![\w:-])\d{{1,5}}[a-d]?,? (?:(?!{_NOT_A_STREET})(?:[a-z]{{1,15}}|\d{{1,3}}[a-z]{{2}}) )"
    rf"{{1,3}}{_STREET}",
    r"\d-chome|\bp\.? ?o\.? box \d",
    r"\b[a-z]{1,2}\d[a-z\d]? \d(?!st|nd|rd|th|pm)[abd-hjlnp-uw-z]{2}\b",
)
_ADDRESS = re.compile("|".join(_ONLINE + _POSTAL))
# In a sentence, @ann only says who is spoken to.
_ACCOUNT_AS_NAME = re.compile(r"(?:^|\s)@[a-z0-9_.]{3}")


def has_address(levelled: str, *, name: bool) -> bool:
    return bool(_ADDRESS.search(levelled) or (name and _ACCOUNT_AS_NAME.search(levelled)))
