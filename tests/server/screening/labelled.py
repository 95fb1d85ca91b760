"""The model-labelled names and sentences."""

import re
from pathlib import Path


def labelled(set_name):
    """(text, whether it is a name, the verdict) for each line."""
    source = Path(__file__).with_name(f"{set_name}.txt").read_text(encoding="utf-8")
    for kind, verdict, lines in re.findall(r"^\[(\w+) (\w+)\]\n((?:.+\n)+)", source, re.MULTILINE):
        for line in lines.splitlines():
            text = line.encode("ascii", "backslashreplace").decode("unicode_escape")
            yield text, kind == "name", None if verdict == "fine" else verdict
