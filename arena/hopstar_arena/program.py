"""An outside program that plays one seat of one game, a line at a time."""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from hopstar_arena.errors import ArenaError
from hopstar_arena.terms import Entrant
from hopstar_engine import State

STARTING_SECONDS = 120.0
GRACE_SECONDS = 30.0
_LEAVING_SECONDS = 2.0
_LONGEST_LINE = 4096


class Program:
    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                entrant.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise ArenaError(f"Cannot start {entrant.name}: {error.strerror}.") from None
        threading.Thread(target=self._converse, daemon=True).start()

    def wait_until_ready(self) -> None:
        if (line := self._hear(STARTING_SECONDS)) != "ready":
            raise ArenaError(f"{self._entrant.name} must first print ready, not {line[:60]!r}.")

    def choose(self, state: State, history: Sequence[str]) -> str:
        question = {
            "game": state.game,
            "options": dict(state.options),
            "history": history,
            "position": state.position,
            "seat": state.turn,
            "legal": state.legal_moves(),
            "seconds": self._entrant.seconds,
        }
        self._questions.put(json.dumps(question).encode() + b"\n")
        return self._hear(2 * self._entrant.seconds + GRACE_SECONDS)

    def close(self) -> None:
        self._questions.put(b"")
        try:
            self._process.wait(_LEAVING_SECONDS)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                self._process.kill()
            else:
                # An adapter's own engine goes with it.
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _converse(self) -> None:
        """In a thread, since a pipe can block either way and has no portable time limit."""
        questions, answers = self._process.stdin, self._process.stdout
        assert questions is not None
        assert answers is not None
        with suppress(OSError), answers, questions:
            self._answers.put(answers.readline(_LONGEST_LINE))
            while question := self._questions.get():
                questions.write(question)
                questions.flush()
                self._answers.put(answers.readline(_LONGEST_LINE))
        self._answers.put(b"")

    def _hear(self, seconds: float) -> str:
        name = self._entrant.name
        try:
            line = self._answers.get(timeout=seconds)
        except Empty:
            raise ArenaError(f"{name} printed no line within {seconds:g} seconds.") from None
        if not line:
            raise ArenaError(f"{name} ended without answering.")
        return line.decode(errors="replace").strip()
