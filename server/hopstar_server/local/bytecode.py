"""Compiling Python's archives once, as a phone takes seconds over the source at every start.

Only the browser's own Python can do it: the server's is another version.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from zipfile import ZipFile, is_zipfile

# The flags of a file that is never checked against its source, and the place for that check.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def compile_loaded() -> bytes:
    """A zip to put first on the path. It has each loaded package of the path's zips, whole.

    The loaded modules are in bytecode, and nothing is compressed.
    """
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    result = BytesIO()
    with ZipFile(result, "w") as target:
        for path in filter(is_zipfile, sys.path):
            with ZipFile(path) as source:
                for name in source.namelist():
                    file = f"{path}/{name}"
                    if file in loaded and name.endswith(".py"):
                        code = compile(source.read(name), file, "exec", dont_inherit=True)
                        target.writestr(f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code))
                    elif "/" in name and name.partition("/")[0] in sys.modules:
                        target.writestr(name, source.read(name))
    return result.getvalue()
