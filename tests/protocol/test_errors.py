import copy
import pickle

import pytest

from hopstar_client.terminal.arrival import Turnaway
from hopstar_protocol import Refusal
from hopstar_server.store.contract import Unavailable, Unreadable


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))]
)
@pytest.mark.parametrize(
    "error",
    [
        Refusal("bad_record", "No.", "too_far", line=3, move="a1-a9", game="diamond"),
        Unavailable(),
        Unreadable.damaged(),
        Turnaway("No game."),
    ],
)
def test_an_error_is_copied_and_pickled_whole(error, duplicate):
    twin = duplicate(error)
    assert twin is not error
    assert (type(twin), twin.args, vars(twin)) == (type(error), error.args, vars(error))
