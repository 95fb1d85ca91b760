"""The public names, signatures, messages and flags are those in `interface.txt`."""

import re

from tests.compatibility.interface import MODULES, interface, pinned
from tests.support.paths import ROOT


def test_nothing_that_was_released_is_gone_or_changed():
    gone = sorted(set(pinned()) - set(interface()))
    assert not gone, "Programs rely on these lines. Edit one only to add something optional."


def test_nothing_becomes_public_by_accident():
    new = sorted(set(interface()) - set(pinned()))
    assert not new, "Make these private, or add them to interface.txt and keep them for good."


def test_the_docs_and_examples_import_only_what_is_public():
    public = {re.match(r"[\w.]+", line)[0] for line in pinned()}
    for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.py")):
        text = path.read_text(encoding="utf-8")
        for module, names in re.findall(r"from (hopstar_[\w.]+) import (.+)", text):
            assert {f"{module}.{name}" for name in names.split(", ")} <= public, path


def test_the_page_names_every_public_module():
    page = (ROOT / "docs/clients/compatibility.md").read_text(encoding="utf-8")
    assert [module for module in MODULES if f"`{module}`" not in page] == []
