"""The queries about tournaments."""

from hopstar_server.archive import rounds, tournament_results, tournament_state, tournaments


class Rounds:
    next_due_at = rounds.next_due_at
    take_due = rounds.take_due
    settle = rounds.settle
    obstacles = rounds.obstacles
    store = rounds.store
    call = rounds.call
    note_visit = rounds.note_visit
    wait = rounds.wait
    close = rounds.close
    end = rounds.end


class TournamentResults:
    draw_lost = tournament_results.draw_lost


class TournamentState:
    read = tournament_state.read


class Tournaments:
    create = tournaments.create
    join = tournaments.join
    readmit = tournaments.readmit
    leave = tournaments.leave
    remove = tournaments.remove
    require_organiser = tournaments.require_organiser
    entered = tournaments.entered
    pause = tournaments.pause
    announce = tournaments.announce
    correct = tournaments.correct
    finish_round = tournaments.finish_round
    end = tournaments.end


class TournamentQueries:
    rounds: Rounds
    tournament_results: TournamentResults
    tournament_state: TournamentState
    tournaments: Tournaments
