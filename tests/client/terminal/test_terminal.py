import contextlib

import pytest
from msgspec.structs import replace
from textual.events import Key
from textual.widgets import Static

from hopstar_client.terminal import app as app_module
from hopstar_client.terminal.arrival import Turnaway, arrive
from hopstar_client.terminal.plan import Plan
from hopstar_client.terminal.words import Words
from hopstar_protocol.values import Offer, TimeControl
from tests.engine.diamond.boards import arrange
from tests.support.ports import free_port
from tests.support.waiting import eventually


class Terminal:
    """The app as its user meets it: what is on the screen, keys and clicks."""

    def __init__(self, pilot):
        self.pilot, self.app, self.board = pilot, pilot.app, pilot.app.board

    def text(self):
        lines = [
            line.text
            for widget in (self.board, *self.app.query(Static))
            for line in widget.render_lines(
                widget.region.intersection(self.app.size.region).reset_offset
            )
        ]
        return "\n".join(lines)

    async def shows(self, *texts):
        try:
            await eventually(lambda: all(text in self.text() for text in texts))
        except TimeoutError:
            pytest.fail(f"{texts} is not in:\n{self.text()}")

    def face(self, hole):
        column, row = self.board.star.cells[hole]
        return self.board.render().plain.split("\n")[row][column - 1 : column + 2]

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def click(self, hole):
        await self.pilot.click(self.board, offset=self.board.star.cells[hole])


@pytest.fixture
def terminal(server, tmp_path, monkeypatch):
    monkeypatch.setattr(app_module, "_HOP_SECONDS", 0.01)

    @contextlib.asynccontextmanager
    async def open_terminal(language="en", **wishes):
        plan = Plan(**{"server": server.url, "token_file": tmp_path / "token"} | wishes)
        async with arrive(plan, Words(language)) as app, app.run_test(size=(80, 24)) as pilot:
            yield Terminal(pilot)

    return open_terminal


async def test_a_move_by_mouse_shows_destinations_and_the_path_before_it_is_played(terminal):
    async with terminal() as screen:
        await screen.shows("Your turn", "CPU (normal)", "Pick a piece")
        assert screen.face("q1") == "♛● "
        await screen.click("n1")
        assert [screen.face(hole) for hole in ("l4", "l6", "l5")] == [" ○ ", " ○ ", " · "]
        await screen.click("l6")
        assert (screen.face("l6"), screen.app.room.state.ply) == ("[1]", 0)
        await screen.click("l6")
        await screen.shows("Moves: 2", "Your turn", "Last: ▲")
        assert screen.app.room.state.moves[0] == "n1-l6"


async def test_moves_by_cursor_and_by_typing_with_a_refusal_in_japanese(terminal):
    async with terminal("ja", seats="me,me") as screen:
        await screen.shows("駒を選びます")
        await screen.press("left", "enter", "up", "enter")
        await screen.shows("1手", "黄の番です", "駒を選びます")
        assert screen.app.room.state.moves == ("m6-l5",)
        await screen.press(*"Ｅ１ーe7", "enter")
        await screen.shows("1つ目の移動: 王駒が飛び越せるのは")
        assert screen.app.room.state.ply == 1


async def test_keys_that_arrive_together_are_taken_in_order(terminal):
    async with terminal(seats="me,me") as screen:
        await screen.shows("Pick a piece")
        for key in ("tab", "enter", "tab", "enter", "enter"):
            screen.app.post_message(Key(key, None))
        await screen.shows("Moves: 1")
        assert screen.app.room.state.moves == ("m8-l7",)


async def test_the_second_seat_sits_at_the_bottom_and_survives_a_restart(
    terminal, connect, tmp_path
):
    clock = TimeControl(total_ms=600_000)
    room = await (await connect(name="[red]Ann[/]")).create("diamond", ["me", "open"], clock=clock)
    for _ in range(2):
        async with terminal(room=room.link, server=None, name="Ben") as screen:
            await screen.shows("[red]Ann[/] to move", "▲ Ben", "10:00")
            assert screen.app.room.my_seats == (1,)
            assert screen.board.render().plain.split("\n")[-1].strip() == "♛▲"
    assert (tmp_path / "token").stat().st_mode & 0o777 == 0o600


async def test_the_host_invites_answers_an_offer_resigns_and_plays_again(terminal, connect):
    async with terminal(seats="me,open") as screen:
        link = screen.app.room.link
        await screen.shows("Waiting for players", link)
        theirs = await (await connect(name="Ben")).join(link)
        await theirs.propose("draw")
        await screen.shows("Ben offers a draw. y accepts")
        await screen.press("n")
        await screen.shows("declined")
        await screen.press("r", "x", "r")
        await screen.shows("Resign?", "Your turn")
        await screen.press("y")
        await screen.shows("Ben wins.", "2nd")
        await screen.press("r")
        await screen.shows("Waiting for players")
        await screen.press("s")
        await screen.shows("CPU (normal)")


@pytest.mark.parametrize(("key", "said"), [("u", "You asked to take"), ("=", "You offered a draw")])
async def test_an_offer_is_withdrawn_with_the_key_that_made_it(terminal, connect, key, said):
    theirs = await (await connect()).create("diamond", ["open", "me"])
    async with terminal(room=theirs.code) as screen:
        await screen.app.room.move("n1-l6")
        await screen.shows("Moves: 1")
        await screen.press(key)
        await screen.shows(said, f"{key} withdraws")
        await screen.press(key)
        await eventually(lambda: said not in screen.text())
        assert screen.app.room.state.offer is None


async def test_a_skipped_turn_is_announced(terminal, connect):
    options = {"board": "small", "camp": "tip", "king": False, "swap": False, "players": 3}
    walled_in = arrange({"b": "j4 j5 j6 j7 i3 i4", "c": "i5 i6 h7 d5 d6 i7"}, turn="c", **options)
    client = await connect()
    room = await client.create("diamond", ["me"] * 3, options, position=walled_in.position)
    async with terminal(room=room.code, watching=True) as screen:
        await room.move("d5-e5")
        await screen.shows("Red has no move, and is skipped.")


async def test_a_spectator_sees_each_landing_the_connection_and_the_rematch(
    terminal, connect, proxy
):
    room = await (await connect()).create("diamond", ["me", "me"])
    for move in ("m7-l6", "e5-e6", "l6-k6", "e6-e7"):
        await room.move(move)
    async with terminal(room=room.code, server=proxy.url, watching=True) as screen:
        await screen.shows("Moves: 4", "connected")
        proxy.refusing = True
        proxy.cut()
        await screen.shows("Reconnecting")
        await room.move("n1-l6-j6")
        seen, refresh = [], screen.board.refresh

        def note_the_piece(*regions, **options):
            seen.extend(hole for hole in ("n1", "l6", "j6") if hole in screen.board.pieces)
            return refresh(*regions, **options)

        screen.board.refresh = note_the_piece
        proxy.refusing = False
        await screen.shows("Moves: 5", "connected")
        assert list(dict.fromkeys(seen)) == ["n1", "l6", "j6"]
        await room.resign()
        await screen.shows((await room.rematch()).code, "Moves: 0")


async def test_six_seats_fit_the_screen_and_escape_codes_never_reach_it(terminal, proxy):
    proxy.rewrite(b"Mallory", b"\x1b[2J\x07ok")
    wishes = {"preset": "chinese", "seats": "open open open open open me", "name": "Mallory"}
    async with terminal(server=proxy.url, **wishes) as screen:
        await screen.shows("✚ �[2J�ok", screen.app.room.link, "quit")
        assert screen.app.screen.virtual_size == (80, 24)


async def test_another_game_gets_a_clear_line_and_no_seat_is_taken(terminal, connect, proxy):
    room = await (await connect()).create("diamond", ["me", "open"])
    proxy.rewrite(b"diamond", b"othello")
    with pytest.raises(Turnaway, match="plays othello, and the terminal shows only the Diamond"):
        await terminal(room=room.code, server=proxy.url).__aenter__()
    assert (await (await connect()).join(room.code)).my_seats == (1,)


@pytest.mark.parametrize(
    ("wishes", "line"),
    [
        ({"room": "K7MQ2XW9BD"}, "There is no such room"),
        ({"preset": "huge"}, "preset must be one of"),
        ({"seats": "me,you"}, "you"),
        ({"server": "ftp://127.0.0.1"}, "address looks like"),
        ({"server": f"127.0.0.1:{free_port()}"}, "Cannot reach"),
    ],
)
async def test_a_mistake_gets_one_line(terminal, wishes, line):
    with pytest.raises(Turnaway, match=line):
        await terminal(**wishes).__aenter__()


@pytest.mark.parametrize("content", [b"short", b"\xff\xfe" * 20])
async def test_a_damaged_token_file_is_named_and_left_alone(terminal, tmp_path, content):
    (tmp_path / "token").write_bytes(content)
    with pytest.raises(Turnaway, match="does not hold a token"):
        await terminal().__aenter__()
    assert (tmp_path / "token").read_bytes() == content


@pytest.mark.parametrize(
    ("language", "news"), [("en", "needs a newer client. n declines."), ("ja", "n: 断る")]
)
async def test_an_unknown_colour_is_named_and_an_unknown_offer_can_only_be_declined(
    terminal, connect, language, news
):
    async with terminal(language, seats="me,open") as screen:
        room = screen.app.room
        await (await connect()).join(room.code)
        await room.wait_for(lambda: room.my_turn)
        seats = room.state.seats[0], replace(room.state.seats[1], color="teal")
        newer = replace(room.state, seats=seats, offer=Offer(9, "pause", 1, 0, (0,)))
        room._mirror.receive(newer)
        await screen.shows("▲ teal", news)
        assert screen.app._commands().keys() & {"y", "n"} == {"n"}


@pytest.mark.parametrize(
    ("places", "told"),
    [
        ((1, 1, 3), "You share 1st place."),
        ((2, 1, 2), "You share 2nd place."),
        ((1, 2, 3), "You win!"),
        ((1, 1, 1), "It is a draw."),
    ],
)
async def test_a_result_is_told_from_ones_own_place(terminal, places, told):
    async with terminal(seats="me,cpu:easy,cpu:easy") as screen:
        await screen.shows("Your turn")
        screen.app.shown = replace(screen.app.shown, status="ended", places=places)
        await screen.shows(told)


async def test_resigning_against_two_level_cpus_is_coming_last(terminal):
    async with terminal(seats="me,cpu:easy,cpu:easy") as screen:
        await screen.shows("Your turn")
        await screen.press("r", "y")
        await screen.shows("You came 3rd.")
        code = screen.app.room.code
    async with terminal(room=code, watching=True) as screen:
        await screen.shows("1st place is shared: ▲ CPU (easy), ")


@pytest.mark.parametrize(
    ("name", "called"), [("\u3164", "Red"), ("ben", "ben (Red)"), ("שרה!", "\u2068שרה!\u2069")]
)
async def test_a_blank_equal_or_right_to_left_name_reads_well(terminal, connect, name, called):
    room = await (await connect(name=name)).create("diamond", ["me", "open"])
    async with terminal(room=room.code, name="Ben") as screen:
        await screen.shows(f"{called} to move")


async def test_the_host_is_told_whom_the_game_waits_for_and_can_go_on(terminal, connect):
    async with terminal(seats="me open open") as screen:
        code = screen.app.room.code
        await (await (await connect(name="Ben")).join(code)).unwatch()
        await (await connect(name="Cho")).join(code)
        await screen.shows("Waiting for Ben. No clock runs")
        await screen.press("s")
        await screen.shows("CPU (normal)")
