"""Redraw the engine's `figures.png` from the browser client's pieces. It needs Chromium.

Run it after adding or changing a piece: python scripts/draw_figures.py
"""

import io
import shutil
from importlib.resources import files
from urllib.parse import urlsplit

from PIL import Image, PngImagePlugin
from playwright.sync_api import Route, sync_playwright

from hopstar_engine import new_game
from hopstar_engine.games import GAMES
from hopstar_engine.sketch import FIGURES

SIZE = 96
WEB = files("hopstar_client") / "web"
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
STYLES = "base/theme.css", "ui/play.css", "games/diamond/style.css", "games/chess/art/figure.css"
DRAW = """async ([pieces, size]) => {
  const { svg } = await import("/ui/dom.js");
  const { COLORS, token } = await import("/ui/colors.js");
  const { figure } = await import("/games/chess/art/figure.js");
  const { ORTHODOX } = await import("/games/chess/art/orthodox.js");
  const { DRAGONCHESS } = await import("/games/dragonchess/art.js");
  const art = { ...ORTHODOX, ...DRAGONCHESS };
  const crown = "M-25 15-33-20-15-6 0-28 15-6 33-20 25 15Q0 8-25 15Z";
  const figures = [
    ["crown", -50, svg("path", { class: "crown", d: crown })],
    ...COLORS.map((color) => [`${color} counter`, -50, token(color)]),
    ...pieces.map(([side, name]) => [`${side} ${name}`, 0, figure(art[name], side)]),
  ];
  for (const [, corner, drawing] of figures) {
    const square = svg("svg", { viewBox: `${corner} ${corner} 100 100` }, drawing);
    square.style.cssText = `width: ${size}px; height: ${size}px; flex: none`;
    document.body.append(square);
  }
  return figures.map(([name]) => name);
}"""


def serve(route: Route) -> None:
    if path := urlsplit(route.request.url).path[1:]:
        route.fulfill(path=str(WEB / path))
    else:
        links = "".join(f'<link rel="stylesheet" href="/{style}">' for style in STYLES)
        body = '<body class="diamond" style="display: flex; margin: 0; width: max-content">'
        route.fulfill(body=f"<!doctype html>{links}{body}", content_type="text/html")


def main() -> None:
    pieces = {
        (side, piece["name"])
        for name, game in GAMES.items()
        for piece in new_game(name).layout().get("pieces", ())
        for side in game.sides
    }
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)), None)
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.route("**/*", serve)
        page.goto("http://localhost/")
        names = page.evaluate(DRAW, [sorted(pieces), SIZE])
        page.set_viewport_size({"width": SIZE * len(names), "height": SIZE})
        sheet = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    index = PngImagePlugin.PngInfo()
    index.add_text("figures", ",".join(names))
    sheet.quantize().save(str(FIGURES), pnginfo=index, optimize=True)


if __name__ == "__main__":
    main()
