import pytest

from hopstar_protocol.schema import json_schema
from scripts.browser_types import TARGET, generate


def test_the_browsers_types_are_those_of_the_schema():
    written = TARGET.read_text(encoding="utf-8")
    assert written == generate(json_schema()), "Run: python scripts/browser_types.py"


def test_a_field_that_has_no_jsdoc_type_stops_the_generator():
    schema = json_schema()
    schema["$defs"]["Seat"]["properties"]["odd"] = {"not": {}}
    with pytest.raises(ValueError, match="No JSDoc type"):
        generate(schema)
