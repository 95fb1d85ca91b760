import subprocess
import sys
from dataclasses import replace

import pytest

from hopstar_engine.record import read_record, write_record
from tests.engine.record.games import played

JAPANESE = ["さくら", "颯", "山田太郎", "ベン", "髙橋", "おばあちゃん", "ﾀﾛｳ", "凛", "齋藤", "パパ"]
WESTERN = ["O’Neil", "D’Arcy", "Renée", "José", "Müller", "Søren", "François", "Zoë", "Šárka"]
UNUSUAL = ["ÉÉÉÉ", "\u200bx\u200b", "＼(^o^)／", "😀😀😀", "𠮷田", "Дима", "محمد", "김민수"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
UNICODE += ["utf-32", "utf-32-le", "utf-32-be"]
NAMES = {"cp932": JAPANESE, "cp1252": WESTERN} | dict.fromkeys(
    UNICODE, JAPANESE + WESTERN + UNUSUAL
)

short_and_long = pytest.mark.parametrize("plies", [0, 4, 200])


@short_and_long
@pytest.mark.parametrize("encoding", NAMES)
def test_real_names_survive_every_encoding(encoding, plies):
    game = played("diamond", plies)
    for name in NAMES[encoding]:
        for players in ((name, "Bo"), (NAMES[encoding][0], name)):
            record = replace(game, players=players)
            assert read_record(write_record(record).encode(encoding)) == record


@short_and_long
@pytest.mark.parametrize(("encoding", "dash"), [("cp1252", "–"), ("cp1252", "—"), ("cp932", "ー")])
def test_a_word_processors_dashes_survive_an_old_encoding(encoding, dash, plies):
    record = replace(played("diamond", plies), date=None)
    assert read_record(write_record(record).replace("-", dash).encode(encoding)) == record


def test_curly_quotes_survive_windows_1252():
    record = replace(played("frontier", 4), players=("O’Neil", "Ann"))
    text = write_record(record).replace(' "', " “").replace('"]', "”]")
    assert read_record(text.encode("cp1252")) == record


def test_the_library_is_not_loaded_until_there_are_bytes_to_read():
    code = "import sys, hopstar_engine.record; print('charset_normalizer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
