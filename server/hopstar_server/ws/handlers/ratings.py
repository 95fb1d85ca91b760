"""The requests about ratings and leaderboards."""

from hopstar_protocol import ratings as messages
from hopstar_server.features import ratings
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {
    messages.Ratings: ratings.own,
    messages.RatingHistory: ratings.history,
    messages.RatingResult: ratings.result,
    messages.Leaderboard: ratings.leaderboard,
    messages.ListMe: ratings.list_me,
}
