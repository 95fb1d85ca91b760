"""The few sentences that the server writes for people: notifications, previews and headings.

They are among the browser client's strings, so that all translations are in one place.
"""

import json
from functools import cache
from importlib.resources import files

from hopstar_engine.games import GAMES

_OUTSIDE = "outside/push", "outside/links", "outside/sheet"
_BUNDLES = "base", *_OUTSIDE, *(f"games/{game}" for game in GAMES)


def text(language: str, key: str, **values: object) -> str:
    return _strings(language)[key].format_map(values)


@cache
def _strings(language: str) -> dict[str, str]:
    web = files("hopstar_client") / "web"
    loaded = (json.loads((web / f"{bundle}/{language}.json").read_bytes()) for bundle in _BUNDLES)
    return {key: value for strings in loaded for key, value in strings.items()}
