"""What became of a call in a worker, and what it cost."""

import time
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from hopstar_protocol.errors import Refusal


class Outcome(NamedTuple):
    """`seconds` are the processor's, so nobody pays more because the machine is busy."""

    result: Any
    error: Exception | None
    seconds: float


def of(call: Callable[[], object]) -> Outcome:
    began, result = time.thread_time(), None
    error: Exception | None = None
    try:
        result = call()
    except Refusal as refusal:
        error = refusal
    except Exception:
        # As text, because not every exception can be pickled, and no traceback can.
        error = RuntimeError(traceback.format_exc())
    return Outcome(result, error, time.thread_time() - began)
