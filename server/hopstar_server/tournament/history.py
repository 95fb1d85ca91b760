"""What pairing must remember of the tables so far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, permutations
from operator import mul

from hopstar_server.tournament.results import Seats, System, Table, scored


class History:
    def __init__(
        self,
        system: System,
        table_size: int,
        tables: Sequence[Table],
        apart: Collection[tuple[str, str]] = (),
    ) -> None:
        self.table_size = table_size
        self.apart = {*apart, *((other, one) for one, other in apart)}
        """Those who must never meet, both ways round."""
        self.points = Counter[str]()
        self.met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.odd_turns = Counter[str]()
        """Byes, and games with a CPU."""
        self.last: dict[str, Seats] = {}
        """Each player's latest game."""
        self._sat: defaultdict[str, list[int]] = defaultdict(lambda: [0] * table_size)
        for table in sorted(tables, key=lambda table: table.round):
            for seat, player in enumerate(table.players):
                if player is not None:
                    self.points[player] += scored(system, table_size, table, seat)
                    self._note(table, seat, player)

    def _note(self, table: Table, seat: int, player: str) -> None:
        self.odd_turns[player] += table.is_bye or None in table.players
        if table.is_bye:
            return
        self.last[player] = table.players
        self._sat[player][seat] += 1
        for other in table.players:
            if other is not None and other != player:
                self.met[player][other] += 1

    def allows(self, seats: Seats) -> bool:
        return self.apart.isdisjoint(combinations(seats, 2))

    def seat_clash(self, one: str, other: str) -> int:
        """Above zero if the two are due the same seat, and below if their needs fit together."""
        ours, theirs = self._sat[one], self._sat[other]
        alike = sum(map(mul, ours, theirs))
        return self.table_size * alike - sum(ours) * sum(theirs)

    def in_seat_order(self, group: Seats) -> Seats:
        """Gives people the seats that they have had least, and then not the one they had last."""

        def staleness(seats: Seats) -> tuple[int, int]:
            known = [(seat, p) for seat, p in enumerate(seats) if p is not None and p in self.last]
            return (
                sum(self._sat[player][seat] for seat, player in known),
                sum(self.last[player][seat] == player for seat, player in known),
            )

        return min(permutations(group), key=staleness)
