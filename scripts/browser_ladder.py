"""Write the browser's copy of the Diamond Game's ladder. Run it after a change of the anchors."""

from pathlib import Path

from hopstar_engine.anchors import anchors
from hopstar_engine.bots import is_compiled, levels, ranks

GAME = "diamond"
TARGET = Path(__file__).parents[1] / f"client_demo/hopstar_client/web/games/{GAME}/ladder.js"


def nearest_rank(level: str) -> str:
    strength = anchors(GAME)
    return min(ranks(GAME), key=lambda rank: abs(strength[rank] - strength[level]))


def generate() -> str:
    lines = [
        "// Written by scripts/browser_ladder.py. Do not edit.",
        '/** @import { Ladder } from "../game.js" */',
        "",
        "/** @type {Ladder} */",
        "export const ladder = {",
        "  ranks: [",
        *(f'    "{rank}",' for rank in ranks(GAME)),
        "  ],",
        "  levels: {",
        *(f'    {level}: "{nearest_rank(level)}",' for level in levels(GAME)),
        "  },",
        "  compiled: [",
        *(f'    "{cpu}",' for cpu in (*levels(GAME), *ranks(GAME)) if is_compiled(GAME, cpu)),
        "  ],",
        "};",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    TARGET.write_text(generate(), encoding="utf-8")
