from hopstar_server.room.moves import MoveList


class Counted:
    """A game whose state is the number of moves made, and which counts every `play`."""

    def __init__(self, plays, ply=0):
        self.plays, self.ply = plays, ply

    def play(self, move):
        self.plays.append(move)
        return Counted(self.plays, self.ply + 1)


def test_neither_a_move_nor_a_takeback_replays_a_long_game():
    plays, line = [], MoveList()

    def replayed_for(wanted):
        plays.clear()
        assert wanted.state(lambda: Counted(plays)).ply == wanted.ply
        return len(plays)

    for _ in range(1000):
        line = MoveList(line, 0, "move")
    assert replayed_for(line) == 1000
    assert replayed_for(MoveList(line, 0, "move")) == 1
    assert max(replayed_for(line.cut(ply)) for ply in range(999, 900, -1)) < 32


def test_a_move_that_was_tried_is_not_played_again_unless_another_was_made():
    plays, line = [], MoveList()
    line.cache_next("mine", line.state(lambda: Counted(plays)).play("mine"))
    line = line.then(0, "mine", covered=False)
    line.cache_next("lost", line.state(None).play("lost"))
    assert line.then(1, "theirs", covered=False).state(None).ply == 2
    assert plays == ["mine", "lost", "theirs"]
