"""The trained networks: which one suits a game, and how they are kept on disk."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopstar_engine.diamond.master.workspace import Workspace
from hopstar_engine.diamond.options import Setup

FOLDER = Path(__file__).with_name("networks")
_SCALE = 512
"""Rows are multiplied by this and stored as integers, which compress well."""


class Network(NamedTuple):
    rows: NDArray[np.float32]
    heads: NDArray[np.float32]
    offsets: NDArray[np.float32]

    def load_into(self, work: Workspace) -> None:
        work["rows"] = self.rows
        work["heads"] = self.heads
        work["offsets"] = self.offsets

    def save(self, path: Path) -> None:
        rows = np.round(self.rows * _SCALE).astype(np.int16)
        np.savez_compressed(path, rows=rows, heads=self.heads, offsets=self.offsets)


@cache
def read(path: Path) -> Network:
    with np.load(path) as file:
        return Network(file["rows"].astype(np.float32) / _SCALE, file["heads"], file["offsets"])


def file_name(setup: Setup, company: str) -> str:
    """`company` is `alone`, `any`, or the seating of two players."""
    return f"{setup.board}-{setup.camp}-{'king' if setup.king else 'plain'}-{company}.npz"


def for_racing(setup: Setup) -> Network:
    return read(FOLDER / file_name(setup, "alone"))


def for_playing(setup: Setup) -> Network:
    if setup.players == 1:
        return for_racing(setup)
    duel = FOLDER / file_name(setup, setup.seating)
    if setup.players == 2 and setup.foreign != "open" and duel.exists():
        return read(duel)
    return read(FOLDER / file_name(setup, "any"))
