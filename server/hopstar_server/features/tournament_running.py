"""What an organiser does to a tournament, and the results that anybody in it can take away."""

from functools import partial

from hopstar_protocol import tournaments as messages
from hopstar_protocol.codes import read_code
from hopstar_protocol.errors import Refusal
from hopstar_protocol.values import ChatLine
from hopstar_server import words
from hopstar_server.archive.tournament_rows import Record
from hopstar_server.features import tournaments
from hopstar_server.features.caller import Caller
from hopstar_server.node.tournaments import rounds
from hopstar_server.room import chat
from hopstar_server.screening import has_link
from hopstar_server.tournament.spreadsheet import Headings, spreadsheet
from hopstar_server.tournament.standings import TIE_BREAKS


async def start(caller: Caller, request: messages.TournamentStart) -> None:
    asked = await tournaments.ask(caller, request)
    await (await caller.archive()).tournaments.require_organiser(asked)
    await caller.node.archiving.director.start(asked.tournament, request.round)
    await caller.refresh()


async def pause(caller: Caller, request: messages.TournamentPause) -> None:
    queries = (await caller.archive()).tournaments
    await tournaments.direct(caller, request, partial(queries.pause, paused=request.paused))


async def finish_round(caller: Caller, request: messages.TournamentFinishRound) -> None:
    queries = (await caller.archive()).tournaments
    await tournaments.direct(caller, request, partial(queries.finish_round, round=request.round))


async def end(caller: Caller, request: messages.TournamentEnd) -> None:
    await tournaments.direct(caller, request, (await caller.archive()).tournaments.end)


async def correct(caller: Caller, request: messages.TournamentCorrect) -> None:
    asked, room = await tournaments.ask(caller, request), read_code(request.room)
    queries = (await caller.archive()).tournaments
    await queries.correct(asked, room, request.places, request.forfeits)


async def announce(caller: Caller, request: messages.TournamentAnnounce) -> None:
    asked, text = await tournaments.ask(caller, request), request.text.strip()
    queries, director = (await caller.archive()).tournaments, caller.node.archiving.director
    await queries.require_organiser(asked)
    record = (await director.pages.get(asked.tournament)).record
    _require_fit(caller, record, text)
    await queries.announce(asked, text)
    line = ChatLine(
        asked.key.hex(), asked.now, caller.player, _name(caller, record), text=text, organiser=True
    )
    await director.tables.say(record, line)


async def export(caller: Caller, request: messages.TournamentExport) -> messages.TournamentExportOk:
    record = (await tournaments.find(caller, request)).record
    sheet = await caller.compute(partial(_sheet, record, request.language), len(record.pairings))
    return messages.TournamentExportOk(request.id, sheet.decode())


def _require_fit(caller: Caller, record: Record, text: str) -> None:
    if not text:
        raise Refusal("bad_request", "`text` has nothing but spaces.")
    if has_link(text):
        raise Refusal("not_allowed", "Links are not allowed in an announcement.", "no_links")
    if not record.club:
        if not tournaments.may_use_text(caller):
            raise Refusal("not_allowed", "Your club does not allow free text.", "phrases_only")
        chat.require_clean(text, caller.node.context.policy.screen)


def _name(caller: Caller, record: Record) -> str | None:
    member = caller.rights.membership(record.club)
    return member.name if member else tournaments.name_among_strangers(caller)


def _sheet(record: Record, language: str) -> bytes:
    def word(key: str) -> str:
        # The spreadsheet puts in the round's number itself.
        return words.text(language, f"sheet.{key}", n="{n}")

    system = rounds.system_of(record)
    each = "game" if record.is_arena else "round"
    plain = "rank", "name", "points", "played", "wins", "cpu", "bye", "forfeit"
    headings = Headings(
        **{key: word(key) for key in plain},
        tie_breaks={key: word(key) for key in TIE_BREAKS[system]},
        round_points=word(f"{each}_points"),
        round_opponents=word(f"{each}_opponents"),
    )
    shown = {str(one.number): one.name or word("nameless") for one in rounds.listed(record)}
    return spreadsheet(system, record.terms.table_size, shown, rounds.results(record), headings)
