"""The lines that end a match."""

from collections.abc import Sequence
from statistics import mean

from hopstar_arena.game import Result
from hopstar_arena.rating import elo, interval
from hopstar_arena.terms import Terms


def show(terms: Terms, results: Sequence[Result]) -> None:
    scores = [result.score for result in results]
    games, won, lost, share = len(scores), scores.count(1), scores.count(0), mean(scores)
    low, high = interval(share, games)
    lead, least, most = (f"{elo(each, terms.seats):+z.0f}" for each in (share, low, high))
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in terms.options.items())
    by_seat = [[each.score for each in results if each.seat == n] for n in range(terms.seats)]
    print(f"Match: {terms.player.name} against {terms.rival.name}")
    print(f"Game: {terms.game} ({options})")
    print(f"Games: {games} ({won} won, {games - won - lost} drawn, {lost} lost)")
    print(f"Score: {share:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"Elo: {lead} (95% interval {least} to {most})")
    print("Score by seat:", ", ".join(f"{mean(each):.1%}" if each else "-" for each in by_seat))
    print("Player's moves:", _timing([time for each in results for time in each.player_times]))
    print("Rival's moves:", _timing([time for each in results for time in each.rival_times]))


def _timing(times: Sequence[float]) -> str:
    if not times:
        return "0"
    return f"{len(times)}, mean {mean(times) * 1000:.1f} ms, longest {max(times) * 1000:.1f} ms"
