"""The text around the board. All of it is `Text`, so that nothing is ever read as markup."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

from rich.text import Text

from hopstar_client.room import Room
from hopstar_client.terminal.looks import COLORS, QUIET, SHAPES, shade
from hopstar_client.terminal.names import isolated, looks
from hopstar_client.terminal.picker import Picker
from hopstar_client.terminal.words import Words, printable
from hopstar_protocol.events import Snapshot

PANEL_WIDTH = 27
OFFER_KEYS = {"takeback": "u", "draw": "="}
_BAR = 10


@dataclass(frozen=True)
class Captions:
    """`state` is what the board shows, which trails the room's while moves are animated."""

    words: Words
    room: Room
    state: Snapshot
    mine: Sequence[int]
    player: str

    def heading(self, connected: bool) -> Text:
        words, watching = self.words, self.room.presence.watching
        parts = [printable(self.room.code), words("move_count", count=self.state.ply)]
        if watching:
            parts.append(words("watching", count=watching))
        link = (words("online"), "green") if connected else (words("offline"), "bold white on red")
        return Text.assemble(("Hopstar", "bold"), (f"  {' · '.join(parts)} · ", QUIET), link)

    def seats(self, start_distances: Sequence[int]) -> Text:
        blocks = [
            Text("\n").join([self._title(seat), self._progress(seat, start), self._notes(seat)])
            for seat, start in enumerate(start_distances)
        ]
        return Text("\n\n" if len(blocks) < 5 else "\n").join(blocks)

    def status(self) -> Text:
        state, words = self.state, self.words
        if state.status == "waiting":
            return Text(words("waiting"), "bold")
        if state.places:
            ending = words.known(f"ended_{state.reason}", words("ended"))
            return Text(f"{ending} {self._result(state.places)}", "bold")
        if state.turn is None:
            return Text()
        key = "your_turn" if tuple(self.mine) == (state.turn,) else "their_turn"
        line = f"{SHAPES[state.turn]} {words(key, name=self.name(state.turn))}"
        text = Text(line, f"bold {shade(state.seats[state.turn].color)}")
        if state.last.move and state.last.seat is not None:
            last = words("last_move", shape=SHAPES[state.last.seat], move=state.last.move)
            text.append(f"   {last}", f"not bold {QUIET}")
        return text

    def prompt(self, picker: Picker, cursor: str, resigning: bool) -> Text:
        words = self.words
        if resigning:
            return Text(words("confirm_resign"), "bold yellow")
        if picker.typed:
            return Text.assemble((f"> {picker.typed}_  ", "bold"), (words("confirm_typed"), QUIET))
        if picker.move:
            return Text.assemble((f"{picker.move}  ", "bold"), words("confirm_move"))
        if picker.ready:
            hint = words("pick_destination" if picker.piece else "pick_piece")
            return Text.assemble((f"{cursor:4}", "bold"), hint)
        return Text()

    def news(self) -> Text:
        """A standing offer, a late player, a skipped turn, or else the invitation to a seat."""
        if offer := self.state.offer:
            asked = set(offer.waiting) & set(self.mine)
            if offer.kind not in OFFER_KEYS:
                ending = self.words("decline_key" if asked else "awaiting_answer")
                line = self.words("offer_other", name=self.name(offer.seat))
                return Text(f"{line} {ending}", "bold yellow")
            if offer.seat in self.mine:
                line = self.words(f"own_{offer.kind}", key=OFFER_KEYS[offer.kind])
                return Text(line, "bold yellow")
            ending = self.words("accept_keys" if asked else "awaiting_answer")
            line = self.words(f"offer_{offer.kind}", name=self.name(offer.seat))
            return Text(f"{line} {ending}", "bold yellow")
        if away := awaited(self.room, self.state):
            names = self.words("comma").join(map(self.name, away))
            return Text(self.words("late", names=names), "bold yellow")
        if skipped := self.state.last.facts.get("skipped"):
            lines = (self.words("skipped", name=self.name(seat)) for seat in skipped)
            return Text(" ".join(lines), "bold yellow")
        if any(seat.kind == "open" or seat.offered for seat in self.state.seats):
            link = printable(self.room.link)
            return Text.assemble(self.words("invite"), " ", (link, "underline"))
        return Text()

    def keys(self, commands: Container[str]) -> Text:
        on_r = "rematch" if self.state.status == "ended" else "resign"
        labels = {"s": "start", "u": "takeback", "=": "draw", "r": on_r, "?": "names"}
        shown = [(key, label) for key, label in labels.items() if key in commands]
        return Text(" ").join(
            Text.assemble((f" {key} ", "bold yellow"), self.words(f"key_{label}"))
            for key, label in (*shown, ("Ctrl+C", "quit"))
        )

    def name(self, number: int) -> str:
        """The colour stands in for a blank name, and is added to one that is another seat's too."""
        name, seats = self._own_name(number), self.state.seats
        others = (self._own_name(other) for other in range(len(seats)) if other != number)
        is_shared = looks(seats[number].name or "") and looks(name) in map(looks, others)
        return f"{name} ({self._color(number)})" if is_shared else name

    def _own_name(self, number: int) -> str:
        seat = self.state.seats[number]
        if seat.name and looks(seat.name):
            return printable(seat.name)
        if seat.kind == "cpu" and not seat.player:
            return self.words.cpu(seat.level)
        if seat.kind == "open":
            return self.words("open_seat")
        return self._color(number)

    def _color(self, number: int) -> str:
        color = self.state.seats[number].color
        return self.words(color) if color in COLORS else printable(color)

    def _result(self, places: Sequence[int]) -> str:
        """Told from the viewer's own place, if they have exactly one seat."""
        words = self.words
        winners = [seat for seat, place in enumerate(places) if place == 1]
        if len(places) == 1:
            return words("move_count", count=self.state.ply)
        if len(winners) == len(places):
            return words("tied")
        if len(self._own) == 1 and (len(places) > 2 or self._own == winners):
            place = places[self._own[0]]
            alone = "you_win" if place == 1 else "you_came"
            key = "you_share" if places.count(place) > 1 else alone
            return words(key, place=words(f"place_{place}"))
        # Several seats may have one name, as CPUs of a level do.
        names = [f"{SHAPES[seat]} {self.name(seat)}" for seat in winners]
        if len(names) == 1:
            return words("wins", name=names[0])
        return words("share", names=words("comma").join(names))

    @property
    def _own(self) -> list[int]:
        """The viewer's seats. Unlike `mine`, these include one resigned to a CPU."""
        return [n for n, seat in enumerate(self.state.seats) if seat.player == self.player]

    def _title(self, number: int) -> Text:
        color = shade(self.state.seats[number].color)
        pointer = "▸" if number == self.state.turn else " "
        title = Text(f"{pointer}{SHAPES[number]} {isolated(self.name(number))}", f"bold {color}")
        title.truncate(PANEL_WIDTH, overflow="ellipsis")
        return title

    def _progress(self, number: int, start: int) -> Text:
        left = self.state.last.facts["distances"][number]
        percent = max(100 * (start - left) // start, 0)
        filled = percent * _BAR // 100
        color = shade(self.state.seats[number].color)
        line = Text.assemble(
            "   ", ("━" * filled, color), ("─" * (_BAR - filled), QUIET), f"{percent:4}%"
        )
        seconds = self.room.time_left(number)
        if seconds is not None:
            hurried = seconds < 10 and number == self.state.turn
            line.append(f" {_clock(seconds):>8}", "bold red" if hurried else "")
        return line

    def _notes(self, number: int) -> Text:
        seat, presence = self.state.seats[number], self.room.presence
        place = (self.state.places or self.state.last.finished)[number]
        away = seat.kind == "person" and number not in (*presence.connected, *self.mine)
        # Whoever asks for a rematch goes on to its room.
        away = away and not self.state.rematch
        notes = {
            f"place_{place}": place is not None,
            "you": number in self._own,
            "bot": seat.bot,
            "resigned": seat.resigned,
            "covered" if number in presence.covered else "away": away,
        }
        line = Text(f"   {' · '.join(self.words(key) for key in notes if notes[key])}", QUIET)
        line.truncate(PANEL_WIDTH, overflow="ellipsis")
        return line


def awaited(room: Room, state: Snapshot) -> list[int]:
    """The seats that a held game is waiting for."""
    if state.status != "playing" or not any(seat.late for seat in state.seats):
        return []
    here = (*room.presence.connected, *room.my_seats)
    return [n for n, seat in enumerate(state.seats) if seat.kind == "person" and n not in here]


def _clock(seconds: float) -> str:
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
