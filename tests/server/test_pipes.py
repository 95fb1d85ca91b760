"""Messages between a node and its child processes."""

import pickle
from io import BytesIO

from hopstar_server.pipes import pack, read


def test_a_message_that_the_nodes_death_cuts_short_is_the_end_of_the_pipe():
    whole, last = pack("whole"), pack("cut short")
    for length in range(len(last)):
        pipe = BytesIO(whole + last[:length])
        assert pickle.loads(read(pipe)) == "whole"
        assert read(pipe) == b""
