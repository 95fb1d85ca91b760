"""The linter refuses an import that runs against the client's layers."""

import json
import shutil
import subprocess

from tests.support.paths import ROOT

WEB = "client_demo/hopstar_client/web"
ALLOWED = [
    ("app", "../screens/home/screen.js"),
    ("screens/home", "./continue.js"),
    ("screens/home", "../../table/table.js"),
    ("screens/home/inner", "../continue.js"),
    ("screens/home/inner", "../../../ui/dom.js"),
    ("table/chat", "../../games/playback.js"),
    ("ui", "../net/room.js"),
    ("net", "../base/emitter.js"),
]
REFUSED = [
    ("screens/home", "../../app/routes.js"),
    ("screens/home", "../table/screen.js"),
    ("screens/home", "../../screens/table/screen.js"),
    ("screens/home/inner", "../../table/screen.js"),
    ("table", "../screens/setup/fields.js"),
    ("replay", "../app/routes.js"),
    ("games/chess/help", "../../../table/table.js"),
    ("local", "../table/table.js"),
    ("games", "../local/start.js"),
    ("ui", "../games/preview.js"),
    ("net", "../ui/dom.js"),
    ("base", "../net/session.js"),
]


def test_only_imports_that_run_upwards_or_between_screens_are_refused(tmp_path):
    shutil.copy(ROOT / "biome.json", tmp_path)
    cases = {}
    for folder, target in (*ALLOWED, *REFUSED):
        (tmp_path / WEB / folder).mkdir(parents=True, exist_ok=True)
        for source in (f'import {{ x }} from "{target}";', f'import("{target}");'):
            path = f"{WEB}/{folder}/case{len(cases)}.js"
            (tmp_path / path).write_text(source)
            cases[path] = (folder, target)
    biome = ROOT / "node_modules/.bin/biome"
    flags = "--reporter=json", "--max-diagnostics=none"
    output = subprocess.run([biome, "lint", *flags], cwd=tmp_path, capture_output=True, check=False)
    refused = [
        cases[diagnostic["location"]["path"]]
        for diagnostic in json.loads(output.stdout)["diagnostics"]
        if diagnostic["category"] == "lint/style/noRestrictedImports"
    ]
    assert sorted(refused) == sorted(2 * REFUSED)
