"""Every request, reply and notice, gathered from the module of each feature."""

from hopstar_protocol import (
    analysis,
    clubs,
    history,
    notices,
    offline,
    players,
    puzzles,
    ratings,
    replies,
    requests,
    reviews,
    safety,
    tournaments,
)

ArchiveRequest = (
    history.HistoryRequest
    | players.PlayerRequest
    | clubs.ClubRequest
    | tournaments.TournamentRequest
    | safety.SafetyRequest
    | ratings.RatingRequest
    | puzzles.PracticeRequest
    | offline.OfflineRequest
)
"""Those that need the archive."""

AnyRequest = (
    requests.TableRequest
    | analysis.Analyse
    | reviews.ReviewRequest
    | puzzles.PuzzleRequest
    | ArchiveRequest
)
AnyOk = (
    replies.AnyOk
    | analysis.AnalyseOk
    | reviews.JudgeOk
    | history.HistoryOk
    | players.PlayerOk
    | clubs.ClubReply
    | tournaments.TournamentReply
    | safety.SafetyReply
    | ratings.RatingReply
    | puzzles.PuzzleReply
    | offline.UploadOk
)
AnyNotice = notices.AnyNotice | clubs.ClubNotice | tournaments.TournamentNotice
