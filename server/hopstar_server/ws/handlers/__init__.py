"""Which use case answers each request, and the reply that its result becomes."""

from hopstar_server.ws.handlers import (
    analysis,
    clubs,
    players,
    puzzles,
    ratings,
    reviews,
    safety,
    tables,
    tournaments,
)

HANDLERS = {
    **tables.HANDLERS,
    **analysis.HANDLERS,
    **reviews.HANDLERS,
    **players.HANDLERS,
    **clubs.HANDLERS,
    **tournaments.HANDLERS,
    **safety.HANDLERS,
    **ratings.HANDLERS,
    **puzzles.HANDLERS,
}
