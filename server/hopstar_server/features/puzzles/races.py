"""The solo race: the best line known, and the player's own best, which is read from their games."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from hopstar_engine.puzzles import races as records
from hopstar_engine.puzzles.model import GAME
from hopstar_protocol import puzzles as messages
from hopstar_protocol.errors import Refusal
from hopstar_protocol.history import GameSummary
from hopstar_server.features.caller import Caller
from hopstar_server.node.rooms import entries
from hopstar_server.room import engine, events
from hopstar_server.store.contract import EMPTY

_LOGS_READ = 20
_MOST_UNDER_THE_RECORD = 3
"""A game that is shorter still began from a set position, and its log need not be read."""


async def races(caller: Caller, request: messages.Races) -> messages.RacesOk:
    presets = records.presets()
    if request.options is not None:
        wanted = records.preset_of(engine.set_up(GAME, request.options).options)
        presets = [wanted] if wanted else []
    try:
        games = await (await caller.archive()).puzzles.finished_alone(caller.asker, GAME)
        found = [await _race(caller, preset, games) for preset in presets]
    except Refusal:
        found = [await _race(caller, preset, ()) for preset in presets]
        return messages.RacesOk(request.id, tuple(found), has_bests=False)
    return messages.RacesOk(request.id, tuple(found), has_bests=True)


async def _race(caller: Caller, preset: str, games: Sequence[GameSummary]) -> messages.Race:
    start, known = engine.set_up(GAME, {"preset": preset, "players": 1}), records.best_known(preset)
    race = partial(messages.Race, dict(start.options), start.position, known)
    plausible = (game for game in games if game.ply >= len(known) - _MOST_UNDER_THE_RECORD)
    for game in [one for one in plausible if records.preset_of(one.options) == preset][:_LOGS_READ]:
        archive = await caller.archive()
        log = await archive.games.log(game.room)
        is_own = await archive.compute(partial(_is_own_race, log, start.position)) if log else False
        if is_own:
            return race(game.ply, game.room)
    return race(None, None)


def _is_own_race(log: bytes, start: str) -> bool:
    """Whether it began at the usual start, and the player made every move at this table."""
    opened, *rest = (entry.event for entry in entries.decode(EMPTY, entries.unpack(log)))
    assert isinstance(opened, events.Opened)
    before = takewhile(lambda event: not isinstance(event, events.Started), rest)
    was_given_moves = any(isinstance(event, events.Moved) for event in before)
    was_covered = any(isinstance(event, events.Moved) and event.covered for event in rest)
    return opened.first.position == start and not (was_given_moves or was_covered)
