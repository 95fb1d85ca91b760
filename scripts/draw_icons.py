"""Draw the browser client's PNG icons from its `icon.svg`, with the Chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parents[1] / "client_demo/hopstar_client/web"
BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
PAPER = "#fbf6ec"

# Android may crop an icon to the circle that is 80% of its width, and uses only a badge's shape.
ICONS = {
    "192.png": (192, "padding: 10%", PAPER),
    "512.png": (512, "padding: 10%", PAPER),
    "badge.png": (96, "filter: brightness(0) invert(1)", "transparent"),
}


def main() -> None:
    picture = (WEB / "icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)))
        page = playwright.chromium.launch(executable_path=program).new_page()
        for name, (size, style, background) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            rules = f"body {{ margin: 0; background: {background} }} div {{ {style} }}"
            page.set_content(f"<style>{rules}</style><div>{picture}</div>")
            page.screenshot(path=WEB / "icons" / name, omit_background=True)


if __name__ == "__main__":
    main()
