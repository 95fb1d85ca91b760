"""The queries about clubs."""


class ClubQueries:
    pass
