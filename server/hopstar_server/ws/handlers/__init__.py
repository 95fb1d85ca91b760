"""Which use case answers each request, and the reply that its result becomes."""

from hopstar_server.ws.handlers import (
    analysis,
    clubs,
    offline,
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
    **offline.HANDLERS,
    **clubs.HANDLERS,
    **tournaments.HANDLERS,
    **safety.HANDLERS,
    **ratings.HANDLERS,
    **puzzles.HANDLERS,
}
