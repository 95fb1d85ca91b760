"""Finding the names in a class list, as it is pasted from a spreadsheet. A worker runs this."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hopstar_protocol import clubs
from hopstar_protocol.errors import Refusal
from hopstar_protocol.limits import NAME_LENGTH
from hopstar_server.archive.club_names import fold_name
from hopstar_server.features.clubs.list_cells import heading, is_kana, name_in, tidy

_SAMPLES, _SKIPPED, _SHOWN_LENGTH = 3, 20, 40
_PARTS_OF_A_NAME = 3


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Choice(NamedTuple):
    """The columns to read. `joined` ones are the parts of one name, and others are lists."""

    columns: Sequence[int]
    joined: bool = False
    unsure: bool = False


def read(request: clubs.ClubReadList, members: Collection[str]) -> clubs.ClubReadListOk:
    rows = _rows(request.text)
    header, body = _split(rows)
    width = min(max((len(row.cells) for row in body), default=0), clubs.LIST_COLUMNS)
    columns = [column for column in range(width) if any(row.cell(column) for row in body)]
    if request.columns:
        choice = Choice(request.columns, request.joined)
    else:
        choice = _by_headings(header, columns) or _by_contents(body, columns)
    found = _once(list(_names(body, choice)))
    if len(found) > clubs.MEMBERS:
        message = f"The list has {len(found)} names, and a club may have {clubs.MEMBERS} members."
        raise Refusal("not_allowed", message, "club_full")
    used = {header.line, *(line for line, _ in found)}
    skipped = [" ".join(row.filled)[:_SHOWN_LENGTH] for row in rows if row.line not in used]
    return clubs.ClubReadListOk(
        request.id,
        names=tuple(_told_apart(found, members)),
        columns=tuple(_describe(column, header, body) for column in columns),
        chosen=tuple(choice.columns),
        joined=choice.joined,
        unsure=choice.unsure,
        skipped=tuple(skipped[:_SKIPPED]),
    )


def _rows(text: str) -> list[Row]:
    """Those with some text. A spreadsheet copies with tabs, and saves with commas or semicolons."""
    text = re.sub("[\v\f\x85\u2028\u2029]", "\n", text.removeprefix("\ufeff"))
    lines = io.StringIO(text, newline="").readlines()
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        message = f'Line {line} has a stray quotation mark ("). Take it out.'
        raise Refusal("bad_request", message, "stray_quote", line=line) from None
    return [row for row in rows if row.filled]


def _split(rows: Sequence[Row]) -> tuple[Row, list[Row]]:
    """The row of headings, which may be empty, and the rows that may have names."""
    header = next(filter(_is_header, rows), Row(0, []))
    # Lists of boys and of girls may follow each other, each with the headings again.
    body = [row for row in rows if row.line > header.line and not _is_header(row)]
    body = [row for row in body if any(map(name_in, row.cells))]
    if body and all(len(row.filled) == 1 for row in body) and len(header.filled) <= 1:
        cells = ((row.line, cell) for row in body for cell in re.split("[、､，]", row.filled[0]))
        return Row(header.line, header.filled), [Row(line, [cell.strip()]) for line, cell in cells]
    if len(body) == 1 and not header.cells and len(body[0].filled) > _PARTS_OF_A_NAME:
        return header, [Row(body[0].line, [cell]) for cell in body[0].filled if not heading(cell)]
    # Above a table with no headings, a line of one cell is its title.
    if not header.cells and sum(len(row.filled) > 1 for row in body) > len(body) / 2:
        body = body[next(at for at, row in enumerate(body) if len(row.filled) > 1) :]
    return header, body


def _is_header(row: Row) -> bool:
    """A child's row may have a word such as 組 in it, and a row of names may begin with 氏名."""
    known = [kind for kind in map(heading, row.filled) if kind]
    is_short = len(row.filled) <= _PARTS_OF_A_NAME
    return len(known) > 1 or len(known) == len(row.filled) or (is_short and known == ["name"])


def _by_headings(header: Row, columns: Sequence[int]) -> Choice | None:
    def headed(kind: str) -> list[int]:
        return [column for column in columns if heading(header.cell(column)) == kind]

    whole, family, given = map(headed, ("name", "family", "given"))
    # Beside 姓 or "Surname", 名前 or "Name" is the given name.
    if len(whole) == len(family) == 1 and not given:
        whole, given = [], whole
    if whole:
        # A printed list often has two blocks side by side, under the same headings.
        same = [column for column in whole if header.cell(column) == header.cell(whole[0])]
        return Choice(same, unsure=same != whole)
    if parts := family[:1] + given[:1]:
        in_order = parts[::-1] if header.cell(parts[0]).isascii() else parts
        return Choice(in_order, joined=True, unsure=len(family) != 1 or len(given) != 1)
    return None


def _by_contents(body: Sequence[Row], columns: Sequence[int]) -> Choice:
    """With more than one column of names this can only guess, and says so."""
    names = {column: [name_in(row.cell(column)) for row in body] for column in columns}
    likely = [column for column in columns if _could_be_names(names[column], body, column)]
    if len(likely) <= 1:
        return Choice(likely or columns[:1], unsure=not likely and len(columns) > 1)
    if len(body) == 1:
        return Choice(likely, unsure=True)
    # Kana all the way down, beside kanji, are the readings.
    written = [one for one in likely if not all(map(is_kana, filter(None, names[one])))] or likely
    has_spaces = any(" " in name for name in names[written[0]])
    if len(written) == 2 and written[1] == written[0] + 1 and not has_spaces:
        return Choice(written, joined=True, unsure=True)
    return Choice(written[:1], unsure=True)


def _could_be_names(names: Sequence[str], body: Sequence[Row], column: int) -> bool:
    """A column of classes or of houses repeats a few words."""
    filled = sum(bool(row.cell(column)) for row in body)
    return len(set(names) - {""}) > filled / 2


def _names(body: Sequence[Row], choice: Choice) -> Iterator[tuple[int, str]]:
    for group in [choice.columns] if choice.joined else [[one] for one in choice.columns]:
        for row in body:
            if name := " ".join(filter(None, (name_in(row.cell(one)) for one in group))):
                yield row.line, name


def _once(found: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A list that was pasted twice over is not a class of namesakes."""
    names, half = [name for _, name in found], len(found) // 2
    return found[:half] if half > 1 and names[:half] == names[half:] else found


def _told_apart(
    found: Sequence[tuple[int, str]], members: Collection[str]
) -> Iterator[clubs.ListedName]:
    """The same list always gives the same names, so a second paste finds them all to be members."""
    known, seen = set(map(fold_name, members)), set()
    for line, whole in found:
        name, number = _shorten(whole, NAME_LENGTH), 1
        notes = ["shortened"] * (name != whole)
        while fold_name(name) in seen:
            number += 1
            name = f"{_shorten(whole, NAME_LENGTH - len(f' {number}'))} {number}"
        seen.add(fold_name(name))
        notes += ["numbered"] * (number > 1) + ["member"] * (fold_name(name) in known)
        yield clubs.ListedName(name, line, tuple(notes))


def _shorten(name: str, length: int) -> str:
    """At the end of a word, if there is one."""
    if len(name) <= length:
        return name
    return name[: length + 1].rpartition(" ")[0] or name[:length]


def _describe(column: int, header: Row, body: Sequence[Row]) -> clubs.ListColumn:
    cells = [row.cell(column)[:_SHOWN_LENGTH] for row in body if row.cell(column)]
    title = header.cell(column)[:_SHOWN_LENGTH]
    return clubs.ListColumn(column, title or None, tuple(cells[:_SAMPLES]))
