"""Telling a telephone number from scores, dates, times and counting."""

import re

_NAMES = (
    "zero oh nought maru ぜろ れい まる 〇 零",
    "one ichi いち わん 一 壱",
    "two ni にー にい に つー 二 弐",
    "three san さん すりー 三 参",
    "four yon よん しー し ふぉー 四",
    "five go ごー ごお ご ふぁいぶ 五 伍",
    "six roku ろく しっくす 六",
    "seven nana shichi なな しち せぶん 七",
    "eight hachi はち えいと 八",
    "nine kyuu kyu きゅう きゅー く ないん 九",
)
_DIGITS = {name: str(digit) for digit, names in enumerate(_NAMES) for name in names.split()}
_SPELLED = re.compile("|".join(sorted(_DIGITS, key=len, reverse=True)))
_REPEATED = re.compile(r"(double|triple) ?(\d)")
_LETTERS_AS_DIGITS = str.maketrans("o*li", "0011")
_AMONG_DIGITS = re.compile(r"(?<![a-z])[\do*li]{2,}(?![a-z])|\bo\b")
_JOINER = re.compile(r"dash|hyphen|はいふん|[のー_]")

# A Japanese mobile number is so distinct that even words between its parts do not hide it.
_MOBILE = re.compile(
    r"(?<!\d)(?:0\D{0,3}[5789]\D{0,3}0(?:\D{0,3}\d){8}|0[5789]0(?:\D{0,16}\d{4}){2})(?!\d)"
)
_NOT_A_NUMBER = re.compile(
    r"(?<![\d:/.-])(?:"
    r"(?:19|20)\d\d[-/.][01]?\d[-/.][0-3]?\d|[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d"
    r"|[01]?\d/[0-3]?\d"
    r"|[0-2]?\d(?::[0-5]\d){1,2}(?:-[0-2]?\d:[0-5]\d)?"
    r"|\d\d?-\d\d?|\d\.\d{6,}|[1-9]\d{0,2}(?:,\d{3})+"
    r")(?![:/.-]?\d)"
)
_RUN = re.compile(r"\+?\d+(?:\W+\d+)*")
_GROUP = re.compile(r"\d+")
_NATIONAL = re.compile(r"0[1-9]\d{8}")
_FEWEST, _MOST = 10, 13
_SHAPES = ([3, 3, 4], [1, 3, 3, 4], [3, 4, 4], [2, 4, 4], [2, 2, 4, 4], [5, 5])
_COUNTING = "01234567891011121314 109876543210 1234567890"


def has_phone(levelled: str) -> bool:
    spelled = _SPELLED.sub(lambda name: _DIGITS[name[0]], levelled)
    spelled = _REPEATED.sub(lambda said: said[2] * (2 if said[1] == "double" else 3), spelled)
    spelled = _AMONG_DIGITS.sub(lambda run: run[0].translate(_LETTERS_AS_DIGITS), spelled)
    # Both, since に between two digits may be a third or only a particle.
    return any(map(_has_number, {levelled, spelled}))


def _has_number(text: str) -> bool:
    if _MOBILE.search(text):
        return True
    rest = _JOINER.sub(" ", _NOT_A_NUMBER.sub("x", text))
    return any(_is_number(run) for run in _RUN.findall(rest) if len(run) >= _FEWEST)


def _is_number(run: str) -> bool:
    groups = _GROUP.findall(run)
    digits = "".join(groups)
    # 8888888888 is applause.
    if len(digits) < _FEWEST or len(set(digits)) <= 2 or digits in _COUNTING:
        return False
    if any(_NATIONAL.match("".join(groups[at : at + _FEWEST])) for at in _starts(groups)):
        return True
    shape = list(map(len, groups))
    if len(digits) > _MOST or digits.endswith("00000"):
        return False
    return run[0] == "+" or shape in _SHAPES or len(shape) == 1 or shape.count(1) > _FEWEST / 2


def _starts(groups: list[str]) -> list[int]:
    """A lone 0 in the middle of a row of figures begins nothing."""
    return [at for at, group in enumerate(groups) if group[0] == "0" and (not at or group[1:])]
