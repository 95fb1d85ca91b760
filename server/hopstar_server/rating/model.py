"""What a game does to a strength, by openskill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from hopstar_server.rating.ladder import Strength

# `tau` is how much a player may have changed since their last game, and keeps a rating moving.
_MODEL = PlackettLuce(tau=0.5)


def rate(table: Sequence[Strength], places: Sequence[int], seat: int) -> Strength:
    """That seat's strength after the game. Seats with the same place have tied."""
    teams = [[_MODEL.rating(*strength)] for strength in table]
    (after,) = _MODEL.rate(teams, ranks=[float(place) for place in places])[seat]
    return Strength(after.mu, after.sigma)
