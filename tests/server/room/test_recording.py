import pytest

from hopstar_protocol.errors import Refusal
from hopstar_server.room import recording
from tests.support.table import Table, ann


@pytest.mark.parametrize(
    ("game", "colors"),
    [
        ("diamond", ("red", "yellow")),
        ("nim357", ("red", "blue")),
        ("scorpion", ("white", "black")),
        ("frontier", ("white", "black")),
        ("phoenix", ("white", "black")),
        ("dragonchess", ("gold", "scarlet")),
    ],
)
def test_a_record_names_the_sides_as_players_see_them_and_create_takes_those_names(game, colors):
    for given in (None, colors):
        table = Table.create(ann, "me", "me", game=game, colors=given)
        assert recording.of_log(table.log)[0].colors == colors
        assert table.room.seats[0].color == "red"


def test_the_sides_of_another_game_are_refused():
    with pytest.raises(Refusal, match="`colors`"):
        Table.create(ann, "me", "me", colors=["white", "black"])


def test_the_date_is_the_day_in_the_time_zone_asked_for():
    (opened, _), *rest = Table.create(ann, "me", "me").log
    new_year_in_japan = 1_798_729_200_000
    log = [(opened, new_year_in_japan), *rest]
    assert recording.of_log(log)[0].date == "2026-12-31"
    assert recording.of_log(log, 9 * 60)[0].date == "2027-01-01"
