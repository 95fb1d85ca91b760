import pytest

MATE = '[Hopstar "1"] [Game "frontier"] f2f3 e7e5 g2g4 d8h4\n'
GOING = MATE.replace(" d8h4", "")


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (MATE, "Places: 2, 1 (checkmate)"),
        (MATE + '[Places "2 1"]', "Places: 2, 1 (checkmate)"),
        (MATE + '[Reason "checkmate"]', "Places: 2, 1 (checkmate)"),
        (GOING, "Unfinished: seat 1 is to move"),
        (GOING + '[Places "2 1"]', "Places: 2, 1"),
        (GOING + '[Reason "resigned"]', "Ended (resigned), but the record gives no places"),
    ],
)
def test_the_last_line_says_how_the_game_stands(hopstar_here, tmp_path, record, said):
    (tmp_path / "game.txt").write_text(record)
    status, printed, _ = hopstar_here("replay", "game.txt")
    assert (status, printed.splitlines()[-1]) == (0, said)
