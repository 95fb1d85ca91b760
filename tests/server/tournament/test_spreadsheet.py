import csv
import io

import pytest

from hopstar_server.tournament.results import Table
from hopstar_server.tournament.spreadsheet import Headings, spreadsheet

HEADINGS = Headings(
    rank="順位",
    name="名前",
    points="勝ち点",
    played="試合",
    wins="勝ち",
    tie_breaks={"buchholz": "Bh", "sonneborn_berger": "SB", "direct_encounter": "直接対決"},
    round_points="{n}回戦",
    round_opponents="{n}回戦の相手",
    cpu="CPU",
    bye="休み",
    forfeit="不戦敗",
)
NAMES = {"a": "あおい", "b": "はると", "c": "Chloé"}
TRICKY = [
    *("=1+1", "+81", "-x", "@a", " =1+1", "＝1+1", "＋81", "－x", "＠a", "#N/A", '=",=1+1'),
    *("007", "００７", "1E5", "1,000", "(1)", "¥100", "50%", ".5", "TRUE", "false", "ＴＲＵＥ"),
    *("1-2", "3/4", "３／４", "12:30", "1月2日", "令和5年1月1日", "R5.1.1", "Mar-1", "'quoted"),
]


def cells(system, size, names, *tables):
    sheet = spreadsheet(system, size, names, tables, HEADINGS)
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


def test_the_sheet_has_a_byte_order_mark_crlf_and_each_round_as_plain_points():
    tables = [
        *(Table(1, ("a", "b"), (2, 1)), Table(1, ("c",))),
        *(Table(2, ("b", "c"), (1, 2), forfeits=(1,)), Table(2, (None, "a"))),
    ]
    assert spreadsheet("swiss", 2, NAMES, tables, HEADINGS).decode().split("\r\n") == [
        '\ufeff"順位","名前","勝ち点","試合","勝ち","Bh","SB",'
        '"1回戦","1回戦の相手","2回戦","2回戦の相手"',
        '1,"はると",4,2,2,2,4,2,"あおい",2,"Chloé"',
        '2,"Chloé",2,0,0,6,4,2,"休み",0,"はると (不戦敗)"',
        '3,"あおい",0,1,0,4,0,0,"はると","","CPU"',
        "",
    ]


@pytest.mark.parametrize("name", TRICKY)
def test_a_name_that_looks_like_anything_else_is_kept_as_text_in_every_column(name):
    _, own, opponents = cells("swiss", 2, {"a": name, "b": "Ben"}, Table(1, ("a", "b"), (1, 2)))
    assert own[1] == opponents[-1] == "\t" + name


@pytest.mark.parametrize("name", ["山田 一郎", "ｻｸﾗ", "May", "O'Neil", 'Li, "Jo"', "a\r\nb"])
def test_an_ordinary_name_is_written_as_it_is(name):
    assert cells("swiss", 2, {"a": name})[1][1] == name


def test_a_missed_round_is_blank_and_a_removed_opponent_has_no_name():
    rows = cells("round_robin", 3, NAMES, Table(2, ("a", "gone", "b"), (1, 2, 3)))
    assert rows[1][-4:] == ["", "", "4", "\t? / はると"]
    assert {len(row) for row in rows} == {11}


def test_an_arena_lists_each_players_games_in_turn():
    rows = cells("arena", 2, NAMES, Table(90, ("a", "c"), (1, 1)), Table(7, ("a", "b"), (1, 2)))
    assert rows[1][5:] == ["2", "はると", "1", "Chloé"]
    assert rows[2][5:] == ["1", "あおい", "", ""]
