"""How a game changes a rating, and which rank that is."""

from statistics import median

import pytest

from bench.ratings import MIXES, simulate
from hopstar_engine.anchors import anchors
from hopstar_engine.bots import ranks
from hopstar_engine.games import GAMES
from hopstar_server.rating import ladder, matching
from hopstar_server.rating.ladder import Strength
from hopstar_server.rating.model import rate

ME, WEAKER, EQUAL, STRONGER = Strength(25, 4), Strength(15, 0), Strength(25, 0), Strength(35, 0)


def gain(*others, places):
    return rate([ME, *others], places, 0).mu - ME.mu


def test_a_win_is_worth_more_against_the_stronger_and_a_draw_pulls_towards_them():
    assert gain(STRONGER, places=(1, 2)) > gain(WEAKER, places=(1, 2)) > 0
    assert gain(STRONGER, places=(1, 1)) > 0 > gain(WEAKER, places=(1, 1))
    assert gain(EQUAL, places=(1, 1)) == pytest.approx(0)


def test_each_place_at_a_table_of_three_counts():
    first, second, last = (gain(EQUAL, EQUAL, places=p) for p in ((1, 2, 3), (2, 1, 3), (3, 1, 2)))
    assert first > second > 0 > last
    assert rate([EQUAL, EQUAL, ME], (1, 2, 3), 2).mu - ME.mu == pytest.approx(last)


def test_a_rating_never_stops_moving():
    mine = ME
    for game in range(500):
        mine = rate([mine, EQUAL], (1, 2) if game % 2 else (2, 1), 0)
    assert 0.5 < rate([mine, EQUAL], (1, 2), 0).mu - mine.mu < 1.5


@pytest.mark.parametrize("game", GAMES)
def test_a_cpus_own_strength_is_the_start_of_its_rank(game):
    names = ranks(game)
    for number, (rank, following) in enumerate(zip(names, (*names[1:], None), strict=True)):
        shown = ladder.describe(game, ladder.of_cpu(game, rank), 1)
        assert (shown.rank, shown.next, shown.points) == (rank, following, 100 * number)
        assert shown.progress == (0 if following else 1)
    assert ladder.describe(game, ladder.newcomer(game), 0).provisional


def test_points_stop_at_the_bottom_and_go_on_past_the_top():
    low, high = (ladder.describe("diamond", Strength(mu, 3), 1) for mu in (-500, 500))
    assert (low.rank, low.points, low.progress) == ("25kyu", 0, 0)
    assert (high.rank, high.points > 100 * len(ranks("diamond"))) == ("9dan", True)
    mu = anchors("diamond")["3kyu"] * 0.245 + anchors("diamond")["2kyu"] * 0.755
    assert ladder.describe("diamond", Strength(mu, 3), 1).progress == 0.75


@pytest.mark.parametrize("mix", MIXES.values(), ids=MIXES)
def test_thirty_games_bring_a_population_to_its_true_ranks(mix):
    *_, (errors, rated) = simulate(60, 30, *mix)
    assert median(map(abs, errors)) < 0.7
    assert max(strength.sigma for strength in rated) < ladder.SETTLED_SIGMA


def test_only_somebody_far_off_holds_back_from_a_quick_match():
    waits = [matching.patience_ms("diamond", "10kyu", to) for to in ("10kyu", "7kyu", "9dan")]
    assert 0 == waits[0] < waits[1] < waits[2] == matching.LONGEST_MS
