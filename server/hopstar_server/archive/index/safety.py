"""The queries about blocks, reports and bans."""


class SafetyQueries:
    pass
