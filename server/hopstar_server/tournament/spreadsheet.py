"""The results as a CSV file that Japanese Excel opens with a double click."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from hopstar_server.tournament.results import System, Table, scored
from hopstar_server.tournament.standings import TIE_BREAKS, standings


class Headings(Struct, frozen=True, kw_only=True):
    """The sheet's words, in the reader's language."""

    rank: str
    name: str
    points: str
    played: str
    wins: str
    tie_breaks: Mapping[str, str]
    round_points: str
    """`{n}` stands for the round, or in an arena for the player's own count of games."""
    round_opponents: str
    cpu: str
    bye: str
    forfeit: str


def spreadsheet(
    system: System,
    table_size: int,
    names: Mapping[str, str],
    tables: Sequence[Table],
    headings: Headings,
) -> bytes:
    """A row for each player in `names`, best first, with two columns for each round.

    A round's result is its points, since "1-0" or "1/2" would be read as a date.
    """
    results = _results(system, table_size, names, tables, headings)
    rounds = range(1, 1 + max((max(own) for own in results.values()), default=0))
    # Wins have a column already.
    tie_breaks = [(at, name) for at, name in enumerate(TIE_BREAKS[system]) if name != "wins"]
    rows: list[list[str | int]] = [
        [
            *(headings.rank, headings.name, headings.points, headings.played, headings.wins),
            *(headings.tie_breaks[name] for _, name in tie_breaks),
            *(
                heading.replace("{n}", str(n))
                for n in rounds
                for heading in (headings.round_points, headings.round_opponents)
            ),
        ]
    ]
    rows += [
        [
            *(row.rank, _as_text(names[row.player]), row.points, row.played, row.wins),
            *(row.tie_breaks[at] for at, _ in tie_breaks),
            *(cell for n in rounds for cell in results[row.player].get(n, ("", ""))),
        ]
        for row in standings(system, table_size, list(names), tables)
    ]
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte order mark, Japanese Excel reads Shift JIS.
    return sheet.getvalue().encode("utf-8-sig")


def _results(
    system: System,
    table_size: int,
    names: Mapping[str, str],
    tables: Sequence[Table],
    headings: Headings,
) -> defaultdict[str, dict[int, tuple[int | str, str]]]:
    """Each player's points and opponents, by round."""
    results: defaultdict[str, dict[int, tuple[int | str, str]]] = defaultdict(dict)
    for table in sorted(tables, key=lambda table: table.round):
        shown = [headings.cpu if p is None else names.get(p, "?") for p in table.players]
        for seat, player in enumerate(table.players):
            if player is None or player not in names:
                continue
            opponents = (
                headings.bye if table.is_bye else " / ".join(shown[:seat] + shown[seat + 1 :])
            )
            if seat in table.forfeits:
                opponents += f" ({headings.forfeit})"
            points = "" if table.in_play else scored(system, table_size, table, seat)
            column = len(results[player]) + 1 if system == "arena" else table.round
            results[player][column] = (points, _as_text(opponents))
    return results


def _as_text(text: str) -> str:
    """Puts a tab before anything that might be read as a formula, a number, a date or a truth.

    Quotes do not stop that, and an apostrophe would show. Ordinary names are left alone, so that
    they can be looked up in a class list.
    """
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    is_word = plain[:1].isalpha() and not any(map(str.isdigit, plain))
    return text if is_word and plain not in ("true", "false") else "\t" + text
