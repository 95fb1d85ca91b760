"""Limits on size. They are part of the protocol, so no flag lifts them."""

MESSAGE_BYTES = 64 * 1024
NESTING = 8
ID_LENGTH = 64
NAME_LENGTH = 24
LABEL_LENGTH = 48
CHAT_LENGTH = 200
TITLE_LENGTH = 48
SEATS = 6
PAST_MOVES = 1000
REVIEWED_RECORD_MOVES = 1000
UPLOAD_STEPS = 10_000
UPLOAD_TEXT_BYTES = 256 * 1024
LOBBY_PAGE = 20
GAMES_PAGE = 20
CURRENT_GAMES = 50

BEAT_SECONDS = 9
"""The longest that a client which has asked for beats goes without a message."""
