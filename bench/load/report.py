"""A scenario's figures, as a table and as JSON."""

import json
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

Row = dict[str, float]
Figures = dict[str, Row]
"""The figures of each case that a scenario compares."""


def show(figures: Figures) -> None:
    table = Table(Column(no_wrap=True), box=None, padding=(0, 0, 0, 1))
    for case in figures:
        table.add_column(case, justify="right", overflow="fold")
    for name in dict.fromkeys(name for row in figures.values() for name in row):
        table.add_row(name, *(_rounded(row.get(name)) for row in figures.values()))
    Console().print(table)


def write(path: Path, scenario: str, settings: dict[str, object], figures: Figures) -> None:
    content = {"scenario": scenario, "settings": settings, "figures": figures}
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _rounded(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.2f}"
