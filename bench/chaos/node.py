"""A node of the chaos run: the server, with a tripwire and perhaps a planted bug.

python -m bench.chaos.node FOLDER BUG serve ...
"""

import sys
from pathlib import Path

from bench.chaos.planted import BUGS
from bench.chaos.tripwire import Tripwire
from hopstar_server.cli import main

if __name__ == "__main__":
    Tripwire(Path(sys.argv.pop(1))).lay()
    if bug := sys.argv.pop(1):
        BUGS[bug]()
    main()
