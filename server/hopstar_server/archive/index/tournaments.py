"""The queries about tournaments."""


class TournamentQueries:
    pass
