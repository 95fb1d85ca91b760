"""Limits on size. They are part of the protocol, so no flag lifts them."""

MESSAGE_BYTES = 64 * 1024
NESTING = 8
ID_LENGTH = 64
NAME_LENGTH = 24
LABEL_LENGTH = 48
CHAT_LENGTH = 200
SEATS = 6
PAST_MOVES = 1000
LOBBY_PAGE = 20
GAMES_PAGE = 20
CURRENT_GAMES = 50
