"""The board on the screen, with its cursor and the move being picked."""

import asyncio
from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from hopstar_client.terminal.looks import CROWN, QUIET, SHAPES, shade
from hopstar_client.terminal.picker import Picker, holes_of
from hopstar_client.terminal.star import HOLE_WIDTH, Star, owner, read_pieces
from hopstar_protocol.events import Moved, Snapshot

_TRAIL = "on #343a46"


class Board(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        pass

    def __init__(self, star: Star) -> None:
        super().__init__()
        self.picker = Picker()
        self.naming = False
        self.pieces: dict[str, str] = {}
        self._colors: Sequence[str] = ()
        self._trail: Sequence[str] = ()
        self.turn_to(star)

    def turn_to(self, star: Star) -> None:
        self.star = star
        self.styles.width, self.styles.height = star.width, star.height
        self.put_cursor(star.nearest(star.width // 2, star.height * 3 // 4))

    def show(self, state: Snapshot) -> None:
        self.pieces = read_pieces(state.position)
        self._colors = [shade(seat.color) for seat in state.seats]
        self._trail = state.last.path
        self.refresh()

    async def travel(self, moved: Moved, seconds_a_hop: float) -> None:
        """Carry the piece to each landing in turn. A swap sends the other piece back."""
        self._trail = moved.path[:1]
        self.refresh()
        for count in range(1, len(moved.path)):
            await asyncio.sleep(seconds_a_hop)
            start, end = moved.path[count - 1 : count + 1]
            displaced = self.pieces.get(end)
            self.pieces[end] = self.pieces.pop(start)
            if displaced:
                self.pieces[start] = displaced
            self._trail = moved.path[: count + 1]
            self.refresh()

    def put_cursor(self, hole: str) -> None:
        self.cursor = hole
        self._column = self.star.cells[hole][0]

    def step_cursor(self, right: int, down: int) -> None:
        column, row = self.star.cells[self.cursor]
        if right:
            self.put_cursor(self.star.nearest(column + 4 * right, row))
        else:
            # Rows are staggered, so going by the last row's column would drift to one side.
            self.cursor = self.star.nearest(self._column, row + down)
        self.picker.point_at(self.cursor)

    def cycle_cursor(self, step: int) -> None:
        """Go to the next piece that can move, or the next destination of the one picked."""
        if choices := sorted(self.picker.choices, key=self.star.from_the_top)[::step]:
            following = choices.index(self.cursor) + 1 if self.cursor in choices else 0
            self.put_cursor(choices[following % len(choices)])
            self.picker.point_at(self.cursor)

    def on_click(self, event: events.Click) -> None:
        if hole := self.star.hole_at(event.x, event.y):
            self.put_cursor(hole)
            self.post_message(self.Clicked())

    def render(self) -> Text:
        path = holes_of(self.picker.move or "")
        lines = []
        for holes in self.star.rows:
            indent = self.star.cells[holes[0]][0] - 1
            drawn = Text(" ").join(self._draw(hole, path) for hole in holes)
            lines.append(Text(" " * indent) + drawn)
        return Text("\n", no_wrap=True).join(lines)

    def _draw(self, hole: str, path: list[str]) -> Text:
        picker, piece = self.picker, self.pieces.get(hole)
        face, style = self._piece_face(piece) if piece else self._empty_face(hole)
        if hole in picker.destinations and not piece:
            face = " ○ "
        if self.naming or picker.typed:
            face, style = hole.center(HOLE_WIDTH), style if piece else QUIET
        if hole in picker.destinations:
            style = "bold white on #2b5d8a"
        if hole in path[1:]:
            face, style = str(path.index(hole, 1)).center(HOLE_WIDTH), "bold black on white"
        elif hole == picker.piece:
            style += " reverse"
        elif hole in self._trail and hole not in picker.destinations:
            style += f" {_TRAIL}"
        drawn = Text(face, style)
        if hole == self.cursor and picker.ready and not picker.typed:
            self._frame(drawn)
        return drawn

    def _frame(self, drawn: Text) -> None:
        left, middle, right = tuple(drawn.plain)
        drawn.plain = f"{left.strip() or '['}{middle}{right.strip() or ']'}"
        drawn.stylize("bold underline")

    def _piece_face(self, piece: str) -> tuple[str, str]:
        seat = owner(piece)
        crown = CROWN if piece.isupper() else " "
        return f"{crown}{SHAPES[seat]} ", f"bold {self._colors[seat]}"

    def _empty_face(self, hole: str) -> tuple[str, str]:
        seat = self.star.goals.get(hole)
        return (" · ", QUIET) if seat is None else (" ◦ ", self._colors[seat])
