from hopstar_server.room.line import Line


class Counted:
    """A game whose state is the number of moves made, and which counts every `play`."""

    def __init__(self, plays, ply=0):
        self.plays, self.ply = plays, ply

    def play(self, move):
        self.plays.append(move)
        return Counted(self.plays, self.ply + 1)


def test_neither_a_move_nor_a_takeback_replays_a_long_game():
    plays, line = [], Line()

    def replayed_for(wanted):
        plays.clear()
        assert wanted.state(lambda: Counted(plays)).ply == wanted.ply
        return len(plays)

    for _ in range(1000):
        line = Line(line, 0, "move")
    assert replayed_for(line) == 1000
    assert replayed_for(Line(line, 0, "move")) == 1
    assert max(replayed_for(line.cut(ply)) for ply in range(999, 900, -1)) < 32


def test_a_move_that_was_tried_is_not_played_again_unless_another_was_made():
    plays, line = [], Line()
    line.note_tried("mine", line.state(lambda: Counted(plays)).play("mine"))
    line = line.then(0, "mine", covered=False)
    line.note_tried("lost", line.state(None).play("lost"))
    assert line.then(1, "theirs", covered=False).state(None).ply == 2
    assert plays == ["mine", "lost", "theirs"]
