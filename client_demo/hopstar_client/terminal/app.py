"""The screen: it follows a room, and turns keys and clicks into requests."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from hopstar_client.client import Client
from hopstar_client.folding import fold
from hopstar_client.room import Room
from hopstar_client.terminal.board import Board
from hopstar_client.terminal.captions import OFFER_KEYS, PANEL_WIDTH, Captions, awaited
from hopstar_client.terminal.picker import Picker
from hopstar_client.terminal.star import Star, owner
from hopstar_client.terminal.words import Words
from hopstar_protocol.errors import Refusal
from hopstar_protocol.events import Event, Moved, Offered, Snapshot, Undone
from hopstar_protocol.notices import Closed

_HOP_SECONDS = 0.22
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class GameApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    # A binding overtakes keys that are still queued, so all the others go through `on_key`.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = f"""
    #table {{ height: auto; }}
    #seats {{ width: {PANEL_WIDTH}; margin-left: 2; }}
    #heading, #status, #keys {{ height: 1; text-wrap: nowrap; text-overflow: ellipsis; }}
    #status {{ margin-top: 1; }}
    #keys {{ dock: bottom; background: $panel; }}
    """

    def __init__(
        self, client: Client, room: Room, layout: dict[str, Any], words: Words, watching: bool
    ) -> None:
        super().__init__()
        self.client = client
        self.room = room
        self.shown = room.state
        self._board_layout = layout
        self._words = words
        self._watching = watching
        self._notice = ""
        self._resigning = False
        self._picking_at: Snapshot | None = None
        self._lines: dict[str, Text] = {}
        self.board = Board(self._star())
        self.board.show(self.shown)

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield Horizontal(self.board, Static(id="seats"), id="table")
        yield from (Static(id=name) for name in ("status", "prompt", "notice", "keys"))

    def on_mount(self) -> None:
        self.run_worker(self._follow(), group="follow")
        self.set_interval(0.2, self._redraw)

    def on_key(self, event: events.Key) -> None:
        picker = self.board.picker
        letter = (event.character or "").lower() if event.is_printable else ""
        resigning, self._resigning, self._notice = self._resigning, False, ""
        if resigning:
            if letter == "y":
                self._request(self.room.resign)
        elif not picker.typed and (command := self._commands().get(letter)):
            command()
        elif event.key in _ARROWS:
            self.board.step_cursor(*_ARROWS[event.key])
        elif event.key in ("tab", "shift+tab"):
            self.board.cycle_cursor(1 if event.key == "tab" else -1)
        elif event.key == "enter" and picker.typed:
            self._play(picker.move)
        elif event.key in ("enter", "space") and not picker.typed:
            self._choose()
        elif event.key == "escape":
            picker.clear()
        elif event.key == "backspace":
            picker.erase()
        elif letter and picker.ready:
            picker.type(letter)
        self._redraw_all()

    def on_paste(self, event: events.Paste) -> None:
        if self.board.picker.ready:
            self.board.picker.type(event.text.strip())
            self._redraw_all()

    def on_board_clicked(self) -> None:
        self._resigning, self._notice = False, ""
        self._choose()
        self._redraw_all()

    @property
    def _mine(self) -> tuple[int, ...]:
        return () if self._watching else self.room.my_seats

    def _star(self) -> Star:
        return Star(self._board_layout, next(iter(self._mine), 0))

    def _commands(self) -> dict[str, Callable[[], None]]:
        """The keys that do something now. Only `n` is also a row's letter."""
        room, state = self.room, self.shown
        keys: dict[str, Callable[[], None]] = {"?": self._toggle_names}
        if self._watching:
            return keys
        if state.status == "waiting" and state.host == self.client.player:
            keys["s"] = partial(self._request, room.start)
        if awaited(room, state) and state.host == self.client.player:
            keys["s"] = partial(self._request, self._stop_waiting)
        if state.status == "ended" and any(s.player == self.client.player for s in state.seats):
            keys["r"] = partial(self._request, lambda: self._move_to(room.rematch()))
        if state.status == "playing" and self._mine:
            keys["r"] = self._ask_to_resign
            keys["u"] = partial(self._request, lambda: room.propose("takeback"))
            if [seat.kind for seat in state.seats] == ["person", "person"]:
                keys["="] = partial(self._request, lambda: room.propose("draw"))
        if offer := state.offer:
            refuse = partial(self._request, lambda: room.answer(False, offer.id))
            if offer.seat in self._mine and offer.kind in OFFER_KEYS:
                keys[OFFER_KEYS[offer.kind]] = refuse
            elif set(offer.waiting) & set(self._mine):
                keys["n"] = refuse
                if offer.kind in OFFER_KEYS:
                    keys["y"] = partial(self._request, lambda: room.answer(True, offer.id))
        return keys

    async def _stop_waiting(self) -> None:
        for seat in awaited(self.room, self.shown):
            await self.room.assign(seat, "open")

    def _toggle_names(self) -> None:
        self.board.naming = not self.board.naming

    def _ask_to_resign(self) -> None:
        self._resigning = True

    def _choose(self) -> None:
        board, picker = self.board, self.board.picker
        if not picker.ready:
            if self._mine and self.shown.turn not in (None, *self._mine):
                self._notice = self._words("why_not_your_turn")
            return
        hole, held = board.cursor, picker.piece
        if held and hole not in board.pieces and hole not in picker.destinations:
            self._notice = self._words("why_cannot_reach")
            return
        self._play(picker.choose(hole))
        if not picker.piece and hole != held and hole in board.pieces:
            own = owner(board.pieces[hole]) == self.shown.turn
            self._notice = self._words("why_cannot_move" if own else "why_not_your_piece")

    def _play(self, move: str | None) -> None:
        picker, state = self.board.picker, self._picking_at
        if move is None or state is None:
            return
        # Put away meanwhile, so that a second Enter cannot send a second move.
        self.board.picker = Picker()

        async def send() -> None:
            try:
                await self.room.move(move, at=state)
            except Refusal:
                if self._picking_at is state:
                    self.board.picker = picker
                raise

        self._request(send)

    def _request(self, ask: Callable[[], Awaitable[object]]) -> None:
        async def report() -> None:
            try:
                await ask()
            except Refusal as refusal:
                self._notice = self._words.refusal(refusal)
            self._redraw_all()

        self.run_worker(report(), group="requests")

    async def _move_to(self, following: Awaitable[Room]) -> None:
        room = await following
        if room is not self.room:
            left, self.room, self.shown = self.room, room, room.state
            self.board.turn_to(self._star())
            self.run_worker(self._follow(), group="follow", exclusive=True)
            await left.unwatch()

    async def _follow(self) -> None:
        async for message in self.room.messages():
            if isinstance(message, Moved):
                self._stop_picking()
                self._redraw()
                behind = max(self.room.state.ply - message.ply, 1)
                await self.board.travel(message, _HOP_SECONDS / behind)
            if isinstance(message, Undone):
                self._notice = self._words("taken_back")
            elif isinstance(message, Closed):
                self._stop_picking()
                self._notice = self._words.refusal(Refusal(message.code, message.message))
            elif isinstance(message, Event):
                self._advance(message)
            self._redraw_all()

    def _advance(self, event: Event) -> None:
        self.shown = state = event if isinstance(event, Snapshot) else fold(self.shown, event)
        self.board.show(state)
        if isinstance(event, Offered) and event.outcome == "declined":
            self._notice = self._words("declined")
        if state.rematch and self._watching:
            self._request(partial(self._follow_table, state.rematch))
        elif state.rematch:
            self._notice = self._words("rematch_open")
        if state.turn not in self._mine or isinstance(event, Snapshot):
            self._stop_picking()
        if state.turn in self._mine and self._picking_at is None:
            self._picking_at = state
            self.run_worker(self._offer_moves(state), group="requests")

    async def _follow_table(self, code: str) -> None:
        await self._move_to(self.client.watch(code))

    async def _offer_moves(self, state: Snapshot) -> None:
        while self._picking_at is state:
            try:
                legal = await self.room.legal()
            except Refusal:
                await asyncio.sleep(1)
                continue
            if self._picking_at is state and legal.ply == state.ply:
                self.board.picker = Picker(legal.moves)
                self._redraw_all()
            return

    def _stop_picking(self) -> None:
        self._picking_at = None
        self.board.picker = Picker()

    def _redraw_all(self) -> None:
        self.board.refresh()
        self._redraw()

    def _redraw(self) -> None:
        player = "" if self._watching else self.client.player
        captions = Captions(self._words, self.room, self.shown, self._mine, player)
        lines = {
            "heading": captions.heading(self.client.connected),
            "seats": captions.seats([seat["distance"] for seat in self._board_layout["seats"]]),
            "status": captions.status(),
            "prompt": captions.prompt(self.board.picker, self.board.cursor, self._resigning),
            "notice": Text(self._notice, "bold #ffa94d") if self._notice else captions.news(),
            "keys": captions.keys(self._commands()),
        }
        for line in self.query(Static):
            if line.id in lines and lines[line.id] != self._lines.get(line.id):
                line.update(lines[line.id])
        self._lines = lines
