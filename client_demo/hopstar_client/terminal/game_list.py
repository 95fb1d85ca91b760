"""The player's games as a numbered list, and the choice of one."""

import time
from collections.abc import Sequence

from hopstar_client.terminal.connecting import explaining, new_client
from hopstar_client.terminal.names import looks
from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.words import Words, printable
from hopstar_protocol.history import GameSummary
from hopstar_protocol.values import Seat

_UNITS = ("days_left", 2 * 86_400, 86_400), ("hours_left", 2 * 3600, 3600), ("minutes_left", 0, 60)
"""Each phrase, from how many seconds it is used, and the seconds in its unit."""


async def show(plan: Plan, everything: bool, words: Words) -> list[GameSummary]:
    """Print the current games, or all of them, and return them."""
    with explaining(words):
        async with new_client(plan, words) as client:
            now = await client.ping()
            games = [game async for game in client.games(current=not everything)]
    for number, game in enumerate(games, 1):
        print(f"{number:>3}  {_line(game, client.player, now, words)}")
    if not games:
        print(words("no_games" if everything else "no_current_games"))
    return games


def pick(games: Sequence[GameSummary], words: Words) -> GameSummary | None:
    """Ask until the answer is a game's number, in any width, or is empty."""
    while True:
        try:
            answer = input(words("pick_game", count=len(games))).strip()
        except EOFError:
            return None
        if not answer:
            return None
        if len(answer) < 10 and answer.isdecimal() and 1 <= int(answer) <= len(games):
            return games[int(answer) - 1]


def _line(game: GameSummary, player: str, now: int, words: Words) -> str:
    others = [_name(seat, words) for seat in game.seats if seat.player != player]
    parts = [
        _standing(game, player, words),
        words("comma").join(others),
        words("move_count", count=game.ply),
        "" if game.deadline is None else _time_left(max(0, game.deadline - now) // 1000, words),
        "" if game.game == "diamond" else printable(game.game),
    ]
    day = time.strftime("%Y-%m-%d", time.localtime(game.updated_at / 1000))
    return f"{printable(game.room)}  {day}  {' · '.join(filter(None, parts))}"


def _standing(game: GameSummary, player: str, words: Words) -> str:
    mine = [number for number, seat in enumerate(game.seats) if seat.player == player]
    if game.status == "waiting":
        invited = any(game.seats[seat].kind == "open" for seat in mine)
        return words("list_invited" if invited else "list_waiting")
    if game.status == "playing":
        return words("your_turn" if game.my_turn else "list_their_turn")
    if not game.places or len(mine) != 1:
        return words("list_ended")
    if len(game.places) > 1 and len(set(game.places)) == 1:
        return words("list_drawn")
    return words.known(f"place_{game.places[mine[0]]}", game.places[mine[0]])


def _name(seat: Seat, words: Words) -> str:
    if seat.name and looks(seat.name):
        return words("list_name", name=seat.name)
    if seat.kind == "cpu" and not seat.player:
        return words.cpu(seat.level)
    return words("open_seat") if seat.kind == "open" else words.known(seat.color, seat.color)


def _time_left(seconds: int, words: Words) -> str:
    phrase, _, unit = next(each for each in _UNITS if seconds >= each[1])
    return words(phrase, count=seconds // unit)
