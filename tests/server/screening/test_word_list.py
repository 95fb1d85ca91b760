import pytest

from hopstar_protocol.errors import Refusal
from hopstar_server.features.operator.word_list import read_words


@pytest.mark.parametrize(
    "pasted",
    [
        "noob\ngo away\nポンコツ",
        "\ufeffnoob \r\n\r\n go\u00a0 away\r\nﾎﾟﾝｺﾂ\u200b\r\n",
        "noob, go away;ポンコツ,,",
        "ｎｏｏｂ、go away\u3000ポンコツ",
        "・noob\n・go away\n・ポンコツ",
        "- noob\n* go away\n•ポンコツ\n-----",
        "1. noob\n２）go away\n③ポンコツ",
        "1\tnoob\n2\tgo away\n3\tポンコツ",
        '["noob", "go away", 「ポンコツ」]',
        "```csv\nsep=;\n# Exported: 2027-01-01\nnoob;go away;ポンコツ\n```",
        "noob\nNOOB\ngo away\nポンコツ\nnoob",
    ],
)
def test_a_list_is_read_however_it_is_pasted(pasted):
    words = read_words(pasted)
    assert words == ("noob", "go away", "ポンコツ")


def test_numbers_masks_emoji_and_single_kanji_are_words():
    words = "4649", "1488", "○ね", "*ss", "🖕", "糞"
    assert read_words("4649, 1488\n" + "\n".join(words[2:])) == words


@pytest.mark.parametrize(
    ("pasted", "reason", "line"),
    [
        ("noob\n" + "x" * 49, "long_word", 2),
        ("noob\n\nの", "short_word", 3),
        ("no\0ob", "unprintable_word", 1),
        (" ,".join(f"word{number}" for number in range(2001)), "too_many_words", None),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_list_is_refused_with_its_line(pasted, reason, line):
    with pytest.raises(Refusal) as refused:
        read_words(pasted)
    assert (refused.value.reason, refused.value.line) == (reason, line)
