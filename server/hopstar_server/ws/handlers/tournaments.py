"""The requests about tournaments."""

from hopstar_protocol import tournaments as messages
from hopstar_server.features import tournament_running, tournaments
from hopstar_server.ws.client import Client, Handlers


async def _read(client: Client, request: messages.Tournament) -> messages.TournamentOk:
    return await tournaments.read(client, request, client if request.follow else None)


async def _unfollow(client: Client, request: messages.TournamentUnfollow) -> None:
    client.node.tournaments.unfollow(client)


HANDLERS: Handlers = {
    messages.TournamentCreate: tournaments.create,
    messages.Tournament: _read,
    messages.TournamentUnfollow: _unfollow,
    messages.TournamentJoin: tournaments.join,
    messages.TournamentLeave: tournaments.leave,
    messages.TournamentStart: tournament_running.start,
    messages.TournamentPause: tournament_running.pause,
    messages.TournamentAnnounce: tournament_running.announce,
    messages.TournamentCorrect: tournament_running.correct,
    messages.TournamentFinishRound: tournament_running.finish_round,
    messages.TournamentEnd: tournament_running.end,
    messages.TournamentExport: tournament_running.export,
}
