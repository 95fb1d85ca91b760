"""Showing someone's input in an error message."""

_LONGEST = 40


def quoted(value: object) -> str:
    """`value` on one short line, however large or strange it is."""
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST else value[:_LONGEST] + "…")
    if isinstance(value, int) and abs(value) >= 10**_LONGEST:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    return f"a value of type {type(value).__name__}"
