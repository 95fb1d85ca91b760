"""Class lists, as teachers paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopstar_protocol.clubs import ClubAdd, ClubReadList
from hopstar_protocol.errors import Refusal
from hopstar_server.features.clubs import lists

KANJI = ["山田 太郎", "佐藤 花子", "鈴木 一"]
LATIN = ["Ann Lee", "Ben O'Neil", "Zoë Adams"]


def read(text, members=(), **fields):
    return lists.read(ClubReadList(id="1", club="", text=text, **fields), members)


def names(text, **fields):
    return [one.name for one in read(text, **fields).names]


@pytest.mark.parametrize(
    "text",
    [
        "山田 太郎\n佐藤 花子\n鈴木 一",
        "\ufeff山田\u3000太郎\r\n\r\n\u3000佐藤\u3000\u3000花子 \r\n鈴木\u00a0一\r\n\t\t\r\n",
        "山田 太郎\r佐藤 花子\r鈴木 一",
        "1. 山田 太郎\n２．佐藤 花子\n③鈴木 一",
        "(1) 山田 太郎\n2番 佐藤 花子\nNo.3 鈴木 一",
        "・山田 太郎\n・佐藤 花子\n❸ 鈴木 一",
        "1 山田 太郎 男\n2 佐藤 花子 女\n3 鈴木 一 男",
        "3年2組\n氏\u3000名\n山田 太郎\n佐藤 花子\n鈴木 一\n合計 3名",
        "令和8年度 ひまわり組\n山田 太郎\n佐藤 花子\n鈴木 一",
        "山田 太郎、佐藤 花子、鈴木 一",
        "1、山田 太郎、2、佐藤 花子、\n3、鈴木 一",
        "氏名\t山田 太郎\t佐藤 花子\t鈴木 一",
        "１\t山田 太郎\t男\n２\t佐藤 花子\t女\n３\t鈴木 一\t男",
        "なかよしクラブ\t\t\n3年\t1\t山田 太郎\n3年\t2\t佐藤 花子\n3年\t3\t鈴木 一",
        "名簿\n\n番号\tふりがな\t氏名\t性別\t保護者氏名\n1\tやまだ たろう\t山田 太郎\t男\t山田 父\n"
        "2\tさとう はなこ\t佐藤 花子\t女\t佐藤 母\n"
        "3\tすずき はじめ\t鈴木 一\t男\t鈴木 父\n4\t\t\t\t",
        "出席番号,姓,名,セイ,メイ\n1,山田,太郎,ﾔﾏﾀﾞ,ﾀﾛｳ\n2,佐藤,花子,ｻﾄｳ,ﾊﾅｺ\n3,鈴木,一,ｽｽﾞｷ,ﾊｼﾞﾒ",
        "名字\t名前\n山田\t太郎\n佐藤\t花子\n鈴木\t一",
        "No.\t氏名\t\tNo.\t氏名\n1\t山田 太郎\t\t3\t鈴木 一\n2\t佐藤 花子\t\t4\t",
        "男子\n番号\t氏名\n1\t山田 太郎\n女子\n番号\t氏名\n2\t佐藤 花子\n3\t鈴木 一",
        '"番号";"児童氏名"\n"1";"山田\n太郎"\n"2";"佐藤 花子"\n"3";"鈴木 一"',
    ],
)
def test_a_japanese_list_gives_its_names(text):
    assert names(text) == KANJI
    assert not read(text).unsure


@pytest.mark.parametrize(
    "text",
    [
        "Surname\tForename\nLee\tAnn\nO'Neil\tBen\nAdams\tZoë",
        'No,Name\n1,"Ann\tLee"\n2,Ben O\'Neil\n3,Zoë Adams',
        "Class 4B\nAnn Lee\nBen O'Neil\nZoe\u0308 Adams",
        "Student's name\nＡｎｎ Ｌｅｅ\nBen O'Neil\nZoë Adams",
        "First Name,Last Name,Email\nAnn,Lee,a@x.org\nBen,O'Neil,b@x.org\nZoë,Adams,z@x.org",
        'Autumn term\n#,Name,House\n1,"Ann Lee",Red\n2, "Ben O\'Neil",Blue\n3,Zoë Adams,Red',
        "Ann Lee\t2018-04-01\tF\nBen O'Neil\t2018-05-02\tM\nZoë Adams\t2018-06-03\tF",
    ],
)
def test_an_english_list_gives_its_names(text):
    assert names(text) == LATIN
    assert not read(text).unsure


@pytest.mark.parametrize(
    "name",
    [
        "\ufa19田 \ufa10",
        "髙橋 𠮷男",
        "葛\U000e0100城 舞",
        "メイ",
        "かな",
        "一ノ瀬 年男",
        "2Pac",
        "三名 組子",
        "Grace Yearwood",
        "Mary-Jane St. John",
        "=SUM(A1)",
        "<b>Bo</b>",
        "Noa",
        "李",
    ],
)
def test_a_name_is_kept_as_it_is_written(name):
    assert names(f"{name}\nほかの子") == [name, "ほかの子"]
    assert names(f"1\tほかの子\n2\t{name}") == ["ほかの子", name]


def test_half_width_kana_become_the_usual_ones():
    assert names("ﾔﾏﾀﾞ ﾀﾛｳ､ﾎﾟｰﾙ") == ["ヤマダ タロウ", "ポール"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("山田\t太郎\n佐藤\t花子\n鈴木\t一", KANJI),
        ("やまだ\t山田 太郎\nさとう\t佐藤 花子\nすずき\t鈴木 一", KANJI),
        ("Lee, Ann\nAdams, Zoë", ["Lee Ann", "Adams Zoë"]),
        ("Ann Lee, Ben O'Neil, Zoë Adams", LATIN),
    ],
)
def test_a_guess_between_columns_is_called_one(text, guess):
    assert (names(text), read(text).unsure) == (guess, True)


def test_the_teacher_may_choose_other_columns():
    text = "番号\t氏名\tふりがな\n1\t山田\tやまだ\n2\t佐藤\tさとう"
    assert [(one.heading, one.samples) for one in read(text).columns][2] == (
        "ふりがな",
        ("やまだ", "さとう"),
    )
    assert names(text, columns=(2,)) == ["やまだ", "さとう"]
    assert names(text, columns=(2, 1), joined=True) == ["やまだ 山田", "さとう 佐藤"]
    assert names(text, columns=(1, 2)) == ["山田", "佐藤", "やまだ", "さとう"]


def test_namesakes_are_numbered_and_long_names_shortened():
    long = "Wolfgang Amadeus Theophilus Mozart"
    found = read(f"ゆい\nゆ い\n{long}\n{long}\n{'あ' * 30}", members=["ゆい"]).names
    assert [(one.name, one.line, one.notes) for one in found] == [
        ("ゆい", 1, ("member",)),
        ("ゆ い 2", 2, ("numbered",)),
        ("Wolfgang Amadeus", 3, ("shortened",)),
        ("Wolfgang Amadeus 2", 4, ("shortened", "numbered")),
        ("あ" * 24, 5, ("shortened",)),
    ]


def test_a_list_pasted_twice_over_counts_once():
    assert names("Ann\nBen\nAnn\nBen\n") == ["Ann", "Ben"]


def test_lines_that_give_no_name_are_shown():
    assert read("3年2組\n氏名\nゆい\n計 1名").skipped == ("3年2組", "計 1名")
    assert names("氏名\n\n") == names("") == names("1\n2") == []


def test_a_stray_quote_is_refused_with_its_line():
    with pytest.raises(Refusal) as refused:
        read('Ann\n\n"Ben\nCy\nDi')
    assert (refused.value.reason, refused.value.line) == ("stray_quote", 3)


def test_too_many_names_are_refused():
    with pytest.raises(Refusal, match="501 names"):
        read("\n".join(f"Child {number}" for number in range(501)))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(
        st.sampled_from("\t\n\r,;、 1.①aA名姓氏\0\u202e\u2028\ufeff") | st.characters(codec="utf-8")
    )
)
def test_whatever_is_found_can_be_added(text):
    if found := names(text.replace('"', "")):
        assert max(map(len, ClubAdd(id="1", club="", names=found).names)) <= 24
