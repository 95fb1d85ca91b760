"""Every request and every reply, gathered from the module of each feature."""

from hopstar_protocol import history, players, replies, requests

ArchiveRequest = history.HistoryRequest | players.PlayerRequest
"""Those that need the archive."""

AnyRequest = requests.TableRequest | ArchiveRequest
AnyOk = replies.AnyOk | history.HistoryOk | players.PlayerOk
