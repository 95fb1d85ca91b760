"""Where somebody can be reached: an account, a mailbox spelled out in words, or a home."""

import re

# A room's code is shared freely, and children call it an id.
_ID = r"(?<![a-z\d])id(?<!room id)(?<!部屋のid)(?<!へやのid)(?<!るーむid)"
_LINE = r"(?<![んどる])らいん"  # Not オンライン, サイドライン or ゴールライン.
_SERVICE = rf"(?:(?:(?<![a-z\d])(?:line|ig|snap|sc|fb|dc|psn|x)|{_ID})(?![a-z\d])|{_LINE}|あいでぃ)"
# Longer than a square's name, and not a plain word.
_HANDLE = r"(?:[a-z]{3,20}[.-]?\d|[a-z0-9]{1,20}_[a-z0-9_]|\d{1,8}[a-z]{4})"
_DOT = r"(?:[ (\[]{1,3}dot[ )\]]{1,3}| ?どっと ?| \. ?)"
_ENDING = r"(?:(?:com|net|org|jp|co|ne|io|gg|edu|uk)(?![a-z])|こむ|ねっと|じぇ[ーい]ぴー)"
_NUMBER = r"[\d一二三四五六七八九十]"
_PLACE = r"[一-鿿ゖ々]"
_NOT_A_STREET = (
    r"(?:the|a|an|my|your|this|that|one|way|to|in|on|of|is|and|more|moves?|hops?|pieces?|long)\b"
)
_STREET_NAME = rf"(?!{_NOT_A_STREET})[a-z\d]{{1,14}}[a-z]"
_STREET = r"(?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|drive|crescent|terrace)\b"
# Each pattern is tried, and compiled, only for a text that has one of its cheap signs.
_PATTERNS = {
    r"[\d_]": (rf"{_SERVICE}[\W_ー]{{0,3}}(?:(?:is|は|の|id|name)\W{{0,3}}){{0,2}}{_HANDLE}",),
    "id|らいん|lineは": (rf"(?:{_ID} ?[:=→は]|{_LINE} ?[:=→は]|lineは) ?[a-z]{{4}}",),
    "[@#]": (
        rf"@(?<![a-z0-9]@){_HANDLE}",
        r"#(?<=[a-z]{2}#)\d{4}(?!\d)",
        rf"@ ?[a-z]{{2,20}} ?[.,、] ?{_ENDING}",
    ),
    r"dot|どっと| \.|at[)\]]|あっと": (
        rf"\w{_DOT}{_ENDING}",
        r"[a-z0-9] ?(?:[(\[]at[)\]]|あっと) ?[a-z]",
    ),
    "学校": (rf"[市区町村][立の]{_PLACE}{{1,6}}[小中]学校",),
    "〒": (r"〒 ?\d",),
    "丁目|ちょうめ|番|ばんち": (
        rf"{_NUMBER} ?(?:丁目|ちょうめ) ?の?{_NUMBER}|[市区町]{_PLACE}{{1,6}}{_NUMBER}丁目",
        rf"{_NUMBER}(?:番地(?![図域味])|ばんち(?![ゃがょかい]))|\d番\d{{1,3}}号",
    ),
    r"\d[-ーの]": (
        r"\d(?<![\d-]\d)(?!\d0[-ー][1-9]\d\d0)\d\d[-ー]\d{4}(?![\d-])",
        r"[市区郡](?<=\w.)\w{1,8} ?\d{1,4}(?:[-ーの]\d{1,3}){2}",
        rf"[市区郡](?<=\w.){_PLACE}{{1,8}} ?\d{{1,4}}[-ー]\d{{1,3}}(?![\dで])",
        r"-chome(?<=\d-chome)",
    ),
    f" {_STREET}": (rf"(?<![\w:-])\d{{1,5}}[a-d]?,? (?:{_STREET_NAME} ){{1,3}}{_STREET}",),
    r" \d": (
        r"\b[a-z]{1,2}\d[a-z\d]? \d(?!st|nd|rd|th|pm)[abd-hjlnp-uw-z]{2}\b|\bp\.? ?o\.? box \d",
    ),
}
# In a sentence, @ann only says who is spoken to.
_ACCOUNT_AS_NAME = r"(?:^|\s)@[a-z0-9_.]{3}"


def has_address(levelled: str, *, name: bool) -> bool:
    return bool(name and re.search(_ACCOUNT_AS_NAME, levelled)) or any(
        re.search(pattern, levelled)
        for sign, patterns in _PATTERNS.items()
        if re.search(sign, levelled)
        for pattern in patterns
    )
