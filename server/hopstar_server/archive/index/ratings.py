"""The queries about ratings."""

from hopstar_server.archive import ratings


class Ratings:
    of = ratings.of
    listed_as = ratings.listed_as
    history = ratings.history
    change = ratings.change
    of_club = ratings.of_club
    of_the_listed = ratings.of_the_listed
    list_as = ratings.list_as


class RatingQueries:
    ratings: Ratings
