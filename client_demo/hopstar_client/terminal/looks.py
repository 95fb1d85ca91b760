"""How seats are told apart: by colour, and by shape for those who cannot see it."""

SHAPES = "●▲■◆★✚"
CROWN = "♛"
COLORS = {
    "red": "#ff6b6b",
    "yellow": "#ffd43b",
    "green": "#51cf66",
    "blue": "#5cb3ff",
    "purple": "#d08bff",
    "orange": "#ff9f43",
}
QUIET = "#8a8f98"
_OTHER_COLOR = "#c9ced6"


def shade(color: str) -> str:
    """A newer server may have colours that are not here."""
    return COLORS.get(color, _OTHER_COLOR)
