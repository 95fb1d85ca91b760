"""Points, tie-breaks and ranks."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from hopstar_server.tournament.results import AHEAD, LEVEL, System, Table, bye_share, taken

TIE_BREAKS: dict[System, tuple[str, ...]] = {
    "round_robin": ("direct_encounter", "sonneborn_berger", "wins"),
    "swiss": ("buchholz", "sonneborn_berger", "wins"),
    "arena": ("wins",),
}


class Points(Struct, frozen=True):
    places: tuple[int, ...]
    """For first place, second and so on, where none is shared."""
    draw: int
    """For a game in which all are level."""
    bye: int


POINTS: dict[tuple[System, int], Points] = {
    (system, size): Points(
        places=tuple(AHEAD * behind for behind in reversed(range(size))),
        draw=LEVEL * (size - 1),
        bye=bye_share(system) * (size - 1),
    )
    for system in TIE_BREAKS
    for size in (2, 3)
}


class Standing(Struct, frozen=True):
    player: str
    rank: int
    points: int
    played: int
    """Finished games, without byes or the player's own forfeits."""
    wins: int
    """Games finished ahead of everybody."""
    tie_breaks: tuple[int, ...]
    """In the order of `TIE_BREAKS`. More is better."""


def standings(
    system: System, table_size: int, players: Sequence[str], tables: Sequence[Table]
) -> list[Standing]:
    """Best first. Those who are equal in everything share a rank, in the order of `players`.

    Somebody who is left out of `players` still counts in their opponents' tie-breaks.
    """
    takings: defaultdict[str, list[tuple[str | None, int]]] = defaultdict(list)
    played, wins = Counter[str](), Counter[str]()
    for table in tables:
        for seat, player in enumerate(table.players):
            if player is None or table.in_play:
                continue
            here = taken(system, table_size, table, seat)
            takings[player] += here
            if not table.is_bye and seat not in table.forfeits:
                played[player] += 1
                wins[player] += all(share == AHEAD for _, share in here)
    points = Counter({player: sum(share for _, share in takings[player]) for player in takings})

    def tie_breaks(player: str) -> tuple[int, ...]:
        own, met = points[player], takings[player]
        # A CPU or a bye has no score, so it stands for an opponent as good as the player.
        worth = [(own if other is None else points[other], share) for other, share in met]
        values = {
            "direct_encounter": sum(
                share for other, share in met if other is not None and points[other] == own
            ),
            "buchholz": sum(theirs for theirs, _ in worth),
            "sonneborn_berger": sum(theirs * share for theirs, share in worth),
            "wins": wins[player],
        }
        return tuple(values[name] for name in TIE_BREAKS[system])

    merit = {player: (points[player], tie_breaks(player)) for player in players}
    ranks: dict[tuple[int, tuple[int, ...]], int] = {}
    return [
        Standing(
            player=player,
            rank=ranks.setdefault(merit[player], position),
            points=points[player],
            played=played[player],
            wins=wins[player],
            tie_breaks=merit[player][1],
        )
        for position, player in enumerate(sorted(players, key=merit.__getitem__, reverse=True), 1)
    ]
