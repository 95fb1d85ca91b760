import graphlib
import posixpath
import re
import subprocess

from hopstar_server.http.bundling import link
from tests.support.paths import ROOT

WEB = ROOT / "client_demo/hopstar_client/web"
SOURCES = {
    f"/{path.relative_to(WEB).as_posix()}": path.read_text(encoding="utf-8")
    for path in WEB.rglob("*")
    if path.suffix in (".html", ".js", ".css")
}
SERVED = link(SOURCES)
LINKED = re.findall(r'^"(/.+)"\(\) \{$', SERVED["/linked.js"], re.M)


def test_the_linked_modules_keep_to_the_forms_that_are_read():
    assert len(LINKED) > 50
    assert not re.findall(r"^(?:import|export) .*", SERVED["/linked.js"], re.M)[:-1]
    assert "import.meta" not in SERVED["/linked.js"]
    subprocess.run(
        ["node", "--input-type=module", "--check"], input=SERVED["/linked.js"].encode(), check=True
    )


def test_the_linked_modules_have_no_cycle():
    def imported(path):
        names = re.findall(r'^import [^;]*?"([^"]+)";', SOURCES[path], re.M)
        return [posixpath.normpath(f"{path}/../{name}") for name in names]

    order = graphlib.TopologicalSorter({path: imported(path) for path in LINKED}).static_order()
    assert set(order) == set(LINKED)


def test_no_line_of_a_template_is_taken_for_a_comment():
    for path in LINKED:
        code = re.sub(r"/\*\*.*?\*/|// [^\n]*", "", SOURCES[path], flags=re.S)
        for template in re.findall(r"`[^`]*`", code):
            assert not re.search(r"\n *(//|/\*)", template), path


def test_a_linked_module_is_one_instance_however_it_is_reached(tmp_path):
    files = {
        "/index.html": '<script type="module" src="/main.js"></script>\n',
        "/main.js": 'import { seen as first } from "./shared.js";\n'
        'const { seen } = await import("./late/screen.js");\n'
        'const late = await import("./shared.js");\n'
        "console.log(first === seen, late.seen === seen, seen.length);\n",
        "/shared.js": "/** A list. */\nexport const seen = [];\nseen.push(1);\n",
        "/late/screen.js": 'export { seen } from "../shared.js";\n',
        "/package.json": '{"type": "module"}',
    }
    (tmp_path / "late").mkdir()
    for path, text in (files | link(files)).items():
        # Node.js has no site for a path to be within.
        rooted = re.sub(r'(from |import\()"/', rf'\1"{tmp_path}/', text)
        (tmp_path / path[1:]).write_text(rooted)
    assert subprocess.check_output(["node", tmp_path / "main.js"]) == b"true true 1\n"


def test_a_module_cannot_take_its_imports_from_another_versions_file():
    changed = link(SOURCES | {"/ui/dom.js": SOURCES["/ui/dom.js"] + "const more = 1;\n"})
    (wanted,) = re.findall(r"load_\w+", changed["/ui/dom.js"])
    assert wanted in changed["/linked.js"]
    assert wanted not in SERVED["/linked.js"]
