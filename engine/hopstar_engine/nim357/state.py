"""The rules of 3-5-7."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from hopstar_engine import duel
from hopstar_engine.errors import IllegalMove, InvalidSetup
from hopstar_engine.quoting import quoted
from hopstar_engine.state import Options, State

PILES = "abc"
_SEATS = "ab"
FULL = (3, 5, 7)
_POSITION = re.compile(r"([0-9])/([0-9])/([0-9]) ([ab-])")
_MOVE = re.compile(r"([abc])([1-9][0-9]?)")


@dataclass(frozen=True, slots=True)
class NimState(State):
    game: ClassVar[str] = "nim357"

    piles: tuple[int, ...]
    _mover: int
    _reason: str | None = None
    _path: tuple[str, ...] = ()

    @classmethod
    def begin(cls, options: Options, position: str | None) -> Self:
        duel.check_options(options)
        if position is None:
            return cls(FULL, 0)
        found = _POSITION.fullmatch(" ".join(position.split()))
        if not found:
            raise InvalidSetup(
                "A position is three piles and the seat to move, such as '3/5/7 a', "
                f"not {quoted(position)}."
            )
        *counts, mover = found.groups()
        piles = tuple(map(int, counts))
        for name, coins, most in zip(PILES, piles, FULL, strict=True):
            if coins > most:
                raise InvalidSetup(
                    f"Pile {name} holds {most} coins at most, not {coins}.",
                    reason="too_many_coins",
                    at=[f"{name}{most}"],
                    wanted=most,
                )
        if mover == "-":
            return cls(piles, 0, "settled")
        if not any(piles):
            raise InvalidSetup(
                "No coins are left, so the seat to move must be '-'.", reason="no_coins"
            )
        return cls(piles, _SEATS.index(mover))

    @property
    def options(self) -> Options:
        return {"players": 2}

    @property
    def position(self) -> str:
        return f"{'/'.join(map(str, self.piles))} {'-' if self._reason else _SEATS[self._mover]}"

    @property
    def turn(self) -> int | None:
        return None if self._reason else self._mover

    @property
    def places(self) -> tuple[int, ...] | None:
        if self._reason is None:
            return None
        return duel.won_by(self._mover) if self._reason == "last_coin" else duel.DRAW

    @property
    def reason(self) -> str | None:
        return self._reason

    @property
    def path(self) -> tuple[str, ...]:
        return self._path

    def legal_moves(self) -> Sequence[str]:
        if self._reason:
            return ()
        piles = zip(PILES, self.piles, strict=True)
        return tuple(f"{name}{taken + 1}" for name, coins in piles for taken in range(coins))

    def play(self, move: str) -> Self:
        if self._reason:
            raise IllegalMove("The game is over.", "game_over")
        found = _MOVE.fullmatch(move) if isinstance(move, str) else None
        if not found:
            raise IllegalMove(
                f"A move is a pile and how many coins to take, such as c2, not {quoted(move)}.",
                "malformed",
            )
        name, taken = found[1], int(found[2])
        piles = dict(zip(PILES, self.piles, strict=True))
        coins = piles[name]
        if not coins:
            raise IllegalMove(f"Pile {name} is empty.", "empty_pile")
        if taken > coins:
            raise IllegalMove(f"Cannot take {taken} from pile {name}: it has {coins}.", "too_many")
        piles[name] -= taken
        path = tuple(f"{name}{coins - index}" for index in range(taken))
        reason = None if any(piles.values()) else "last_coin"
        return type(self)(tuple(piles.values()), 1 - self._mover, reason, path)

    def settle(self) -> Self:
        return self if self._reason else replace(self, _reason="settled")

    def layout(self) -> dict[str, Any]:
        piles = zip(PILES, FULL, strict=True)
        return {"piles": [{"name": name, "coins": coins} for name, coins in piles]}

    def guides(self) -> dict[str, Any]:
        paths = {move: self.play(move).path for move in self.legal_moves()}
        return {
            "choices": [
                {"move": move, "from": path[0], "to": path[-1], "kind": "take"}
                for move, path in paths.items()
            ]
        }
