"""What a cell of a class list is: a heading, a person's name, or something else."""

import re
import unicodedata
from typing import Literal

Heading = Literal["name", "family", "given", "reading", "other"]

_WHOSE = (
    "(?:お|ご|児童|生徒|園児|学生|選手|会員|参加者|メンバー"
    "|(?:student|pupil|child|player|member)'?s?)?"
)
_READING = "ふりがな|フリガナ|よみがな|ヨミガナ|読み仮名|読み方?|よみ|ヨミ|かな|カナ|ローマ字"
_HEADINGS: dict[Heading, str] = {
    "family": f"{_WHOSE}(?:姓|氏|苗字|名字|みょうじ|surname|last(?:name)?|familyname)",
    "given": f"名|下の名前|{_WHOSE}(?:first(?:name)?|givenname|forename)",
    "name": f"{_WHOSE}(?:氏名|姓名|名前|なまえ|名|ニックネーム|(?:full|nick)?names?)"
    "|students?|pupils?",
    "reading": "ふりがな|フリガナ|よみがな|ヨミガナ|読み仮名|読み方?|ローマ字"
    f"|(?:氏名|名前|姓|名)\\(?(?:{_READING})\\)?",
    "other": "(?:出席|学籍|整理|通し)?番号|no|#|id|number|性別|男女|学年|年|組|番|クラス|班"
    "|備考|生年月日|住所|電話(?:番号)?|メール(?:アドレス)?|保護者.*"
    "|gender|sex|class|year|grade|form|age|notes?|e?mail(?:address)?|dob|dateofbirth|phone",
}
_GENDER = "男子?|女子?|男性|女性|[mf]|male|female|boys?|girls?"
_NOT_A_PERSON = re.compile(
    rf"^(?:{_GENDER}|true|false|以上|合?計|total)$|@|://|^sep=|名簿|一覧|年度|小学校|中学校|^担任"
    r"|\d ?[年月]|\w組$|\d ?[名人]$|^\d+[a-z]$"
    r"|^(?:class|year|grade|room|total)\b|\b(?:list|roster)$",
    re.IGNORECASE,
)
# Such as "1.", "(2)", "No. 3", "4番" and a bullet. A digit that runs into a Latin word stays.
_NUMBERING = re.compile(
    r"^(?:(?:no\.? ?|#|\()?\d[\d-]*(?:[.):番] ?| |(?![ -~年月名人組]))|[・•●○*❶-➓-] ?)",
    re.IGNORECASE,
)
_GENDER_AFTER = re.compile(r" [男女]$")
_UNSEEN = re.compile(r"[\0-\b\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Every normal form would replace these old shapes of kanji, which are people's registered names.
_SAFE_TO_NORMALISE = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f]+")


def tidy(cell: str) -> str:
    """With the usual widths of kana, letters and digits, single spaces, and nothing unseen."""
    usual = _SAFE_TO_NORMALISE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), cell)
    return " ".join(_UNSEEN.sub("", usual).split())


def heading(cell: str) -> Heading | None:
    bare = re.sub(r"[ _.:*-]|[(]漢字[)]", "", cell).replace("’", "'").lower()
    return next((kind for kind, words in _HEADINGS.items() if re.fullmatch(words, bare)), None)


def name_in(cell: str) -> str:
    """The name without its attendance number, or "" if the cell cannot be a person's."""
    name = _GENDER_AFTER.sub("", _NUMBERING.sub("", cell))
    is_name = any(letter.isalpha() for letter in name) and not _NOT_A_PERSON.search(name)
    return name if is_name else ""


def is_kana(text: str) -> bool:
    return bool(re.fullmatch("[ぁ-ゖァ-ー ]+", text))
