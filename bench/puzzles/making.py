"""Going through the games in order, and taking at most one puzzle from each."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle, product
from random import Random
from typing import NamedTuple, get_args

from bench.puzzles import best, chain, finish, sparring
from bench.puzzles.draft import Draft
from hopstar_engine.diamond import notation
from hopstar_engine.puzzles.entries import Entry, shortened
from hopstar_engine.puzzles.model import Kind

BEGINNER, HARDEST = 800, 2500
_RIVALS_ALIKE = str.maketrans("cdefCDEF", "bbbbBBBB")


class Quota(NamedTuple):
    ratings: range
    is_greedy: bool
    puzzles: int

    def covers(self, puzzle: Draft | Entry) -> bool:
        return puzzle.is_greedy == self.is_greedy and _rounded(puzzle.rating) in self.ratings


QUOTAS: dict[Kind, tuple[Quota, ...]] = {
    # The scarcest come first, and have the first pick of each game.
    "finish": (
        Quota(range(BEGINNER, 1200), False, 40),
        Quota(range(1600, HARDEST), False, 124),
        Quota(range(1200, 1600), False, 140),
        Quota(range(BEGINNER, 1200), True, 60),
        Quota(range(BEGINNER), True, 36),
    ),
    "chain": (
        Quota(range(BEGINNER), True, 36),
        Quota(range(1600, HARDEST), False, 124),
        Quota(range(1200, 1600), False, 130),
        Quota(range(BEGINNER, 1200), False, 110),
    ),
    "best": (
        Quota(range(BEGINNER, HARDEST), False, 100),
        Quota(range(BEGINNER), True, 36),
        Quota(range(BEGINNER, HARDEST), True, 152),
    ),
}
_LESSONS: dict[Kind, set[str]] = {
    "finish": {"step", "hop", "king_jump"},
    "chain": {"chain"},
    "best": set(),
}
_DRAFTS = {"finish": finish.drafts, "chain": chain.drafts, "best": best.drafts}


def new_entries(kind: Kind, stored: Iterable[Entry]) -> Iterator[Entry]:
    """The puzzles that follow those stored, until every quota is met.

    They depend on nothing else, so a run that was stopped goes on as if it had not been.
    """
    kept = [entry for entry in stored if entry.kind == kind]
    for game in count(max((entry.game for entry in kept), default=-1) + 1):
        unmet = [quota for quota in QUOTAS[kind] if sum(map(quota.covers, kept)) < quota.puzzles]
        untaught = _LESSONS[kind] - {entry.lesson for entry in kept}
        if not unmet and not untaught:
            return
        drafts = list(_DRAFTS[kind](sparring.positions(kind, game)))
        if not unmet and kind == "finish":
            # No CPU leaves its king to the last, so its games lack that lesson.
            drafts += finish.last_moves()
        Random(game).shuffle(drafts)
        wanted = [draft for draft in drafts if draft.lesson in untaught]
        wanted += [d._replace(lesson="") for quota in unmet for d in drafts if quota.covers(d)]
        ids = {entry.id for entry in kept}
        for draft in wanted:
            entry = _entry(kind, game, draft)
            if entry.id not in ids and (kind != "best" or best.is_confirmed(draft)):
                kept.append(entry)
                yield entry
                break


def id_of(kind: Kind, position: str) -> str:
    """The same for a position's mirror image, and whichever rival owns which piece.

    The solver is always at the bottom, so the mirror is the only symmetry that is left.
    """
    rows = position.split()[0].translate(_RIVALS_ALIKE).split("/")
    cells = min("/".join(rows), "/".join(row[::-1] for row in rows))
    return hashlib.sha256(f"{kind} {cells}".encode()).hexdigest()[:8]


def weeks(entries: Sequence[Entry]) -> list[list[str]]:
    """The daily puzzles' ids. Each weekday has a seventh of each kind, and Monday the easiest."""
    kinds = get_args(Kind)
    ranked = {
        kind: sorted((e.rating, e.id) for e in entries if e.kind == kind and e.rating >= BEGINNER)
        for kind in kinds
    }
    share = min(map(len, ranked.values())) // 7
    # An id is a hash, so the order of ids is a shuffle.
    piles = {
        (kind, day): sorted(id for _, id in ranked[kind][day * share : (day + 1) * share])
        for kind, day in product(kinds, range(7))
    }
    turns = cycle(kinds)
    return [[piles[next(turns), day].pop() for day in range(7)] for _ in range(share * len(kinds))]


def _rounded(rating: float) -> int:
    return int(round(rating, -1))


def _entry(kind: Kind, game: int, draft: Draft) -> Entry:
    rules, position = draft.state.rules, draft.state.position
    return Entry(
        id=id_of(kind, position),
        kind=kind,
        rating=_rounded(draft.rating),
        preset=rules.setup.preset,
        players=rules.setup.players,
        game=game,
        is_greedy=draft.is_greedy,
        lesson=draft.lesson,
        position=shortened(position),
        solution=" ".join(draft.solution),
        ways=" ".join(notation.write_move(rules.board, pair) for pair in draft.ways),
    )
