"""When two names in a club are the same."""

import unicodedata


def fold_name(name: str) -> str:
    """Width, case and spaces do not tell one person from another."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(one for one in folded if not one.isspace() and unicodedata.category(one) != "Cf")
