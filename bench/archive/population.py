"""Who played each game of a filled archive, and the rows that come of it."""

import base64
import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from bench.archive.models import Model, Row
from hopstar_protocol.codes import make_code

_SPAN_MS = 365 * 86_400_000
_GAMES_PER_PLAYER = 20
_SHARE_UNSEEN = 0.3
_SHARE_OF_THE_BOT = 0.01
_BATCH = 10_000


class Cast(NamedTuple):
    """The players whose pages are timed.

    Each of the `regulars` has `games_each` games in an archive of any size, spread over all of it,
    and half of them with the `friend`. The `bot` has one game in a hundred, so its history grows.
    """

    regulars: Sequence[str]
    games_each: int
    friend: str
    bot: str


def batches(
    models: Sequence[Model], cast: Cast, size: int, seed: int
) -> Iterator[dict[str, list[Row]]]:
    """The rows of each table, for `size` games that ended in the last year, the oldest first."""
    chance, first_at = Random(seed), int(time.time() * 1000) - _SPAN_MS
    crowd = [_player_id(chance) for _ in range(max(size // _GAMES_PER_PLAYER, 3))]
    hosts = [*cast.regulars] * cast.games_each + [cast.bot] * int(size * _SHARE_OF_THE_BOT)
    host_of = dict(zip(chance.sample(range(size), len(hosts)), hosts, strict=True))
    # No page reads a log, and the long ones would make the archive several times as large.
    log = min((model.log for model in models), key=len)
    for start in range(0, size, _BATCH):
        rows: dict[str, list[Row]] = {"games": [], "logs": [], "members": []}
        for number in range(start, min(start + _BATCH, size)):
            people = chance.sample(crowd, 3)
            if host := host_of.get(number):
                is_friendly = host != cast.bot and chance.random() < 0.5
                people[:2] = chance.sample([host, cast.friend if is_friendly else people[1]], 2)
            model = chance.choice(models)
            if host and any(map(_is_cpu, model.members)):
                people[0] = host
            game, members = _copy(model, people, first_at + _SPAN_MS * number // size, chance)
            rows["games"].append(game)
            rows["logs"].append({"room": game["room"], "log": log})
            rows["members"] += members
        yield rows


def _copy(model: Model, people: list[str], at: int, chance: Random) -> tuple[Row, list[Row]]:
    game, room, others = model.game, make_code(chance.randbytes(8)), iter(people)
    summary = game["summary"].replace(game["room"], room).replace(str(game["updated_at"]), str(at))
    members = []
    for member in model.members:
        copy = member | {"room": room, "updated_at": at}
        if not _is_cpu(member):
            copy["player"] = next(others)
            copy["news_seq"] = game["seq"] if chance.random() < _SHARE_UNSEEN else 0
            summary = summary.replace(member["player"], copy["player"])
        members.append(copy)
    times = dict.fromkeys(("opened_at", "updated_at", "read_at"), at)
    return game | times | {"room": room, "summary": summary}, members


def _is_cpu(member: Row) -> bool:
    return bool(member["player"].startswith("cpu:"))


def _player_id(chance: Random) -> str:
    return base64.urlsafe_b64encode(chance.randbytes(15)).decode()
