"""Linking the first page's modules into one file and its styles into another, as the server starts.

A phone would spend seconds on a hundred requests. `index.html` names the modules to link, and all
that they import comes along. Each becomes a function that runs when it is first imported. Every
other module stays a file, and takes what it imports of the linked ones from `LINKED_MODULES`.

This reads only the forms that the client is written in: named imports and exports, as Biome formats
them, with no cycle and no exported `let`. A test holds the client to that.
"""

import hashlib
import posixpath
import re
from collections.abc import Container, Mapping

LINKED_MODULES, LINKED_STYLES = "/linked.js", "/linked.css"

_PAGE = "/index.html"
_PRELOAD = re.compile(r' *<link rel="modulepreload" href="([^"]+)">\n')
_ENTRY = re.compile(r'<script type="module" src="([^"]+)">')
_STYLE = re.compile(r' *<link rel="stylesheet" href="([^"]+)">\n')
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)", re.MULTILINE | re.DOTALL)
_LOADER = """if (globalThis.document && !document.querySelector("link[data-linked]"))
  throw new Error("This page is from an earlier version.");
const loaded = {};
const $load = (path) => (loaded[path] ??= modules[path]());
"""


def link(files: Mapping[str, str]) -> dict[str, str]:
    """The files to serve in place of these, or besides them. Each is named by its path."""
    page = files[_PAGE]
    linked = _with_imports(_PRELOAD.findall(page), _ENTRY.findall(page), files)
    # In a tab that was opened before an upgrade, a module fails to load instead of misbehaving.
    digest = hashlib.sha256("".join(files[path] for path in sorted(linked)).encode()).hexdigest()
    loader = f"load_{digest[:8]}"
    importing = f'import {{ {loader} as $load }} from "{LINKED_MODULES}";'
    served, functions = {}, []
    for path, source in files.items():
        if path in linked:
            names = ", ".join(name for _, name in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", _relink(path, _COMMENT.sub("", source), linked))
            functions.append(f'"{path}"() {{\n{body}return {{ {names} }};\n}},\n')
            # Whoever still asks for it by name gets the same instance.
            served[path] = f'{importing}\nexport const {{ {names} }} = $load("{path}");\n'
        elif path.endswith(".js") and "$load" in (relinked := _relink(path, source, linked)):
            served[path] = importing + relinked
    exporting = f"export {{ $load as {loader} }};\n"
    served[LINKED_MODULES] = f"const modules = {{\n{''.join(functions)}}};\n{_LOADER}{exporting}"

    styles = _STYLE.findall(page)
    served[LINKED_STYLES] = "".join(_COMMENT.sub("", files[path]) for path in styles)
    tags = (
        f'<link rel="modulepreload" href="{LINKED_MODULES}">\n    '
        f'<link rel="stylesheet" href="{LINKED_STYLES}" data-linked="{" ".join(styles)}">\n    '
    )
    page = _STYLE.sub("", _PRELOAD.sub("", page))
    return served | {_PAGE: _ENTRY.sub(lambda entry: tags + entry[0], page)}


def _with_imports(named: list[str], entries: list[str], files: Mapping[str, str]) -> set[str]:
    """An entry is left out itself, as it may `await` a module that needs the linked ones."""
    found = named + entries
    for path in found:
        imported = (_resolve(path, name) for _, name in _IMPORT.findall(files[path]))
        found += [one for one in dict.fromkeys(imported) if one not in found]
    return set(found) - set(entries)


def _relink(path: str, source: str, linked: Container[str]) -> str:
    def at_once(found: re.Match[str]) -> str:
        target = _resolve(path, found[2])
        if target not in linked:
            return found[0]
        return f'const {{{found[1].replace(" as ", ": ")}}} = $load("{target}");'

    def later(found: re.Match[str]) -> str:
        target = _resolve(path, found[1])
        is_linked = target in linked
        return f'Promise.resolve("{target}").then($load)' if is_linked else f'import("{target}")'

    return _LATE_IMPORT.sub(later, _IMPORT.sub(at_once, source))


def _resolve(importer: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
