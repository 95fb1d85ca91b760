"""A timing wheel for the heartbeats: connections that fall due together share one timer."""

import asyncio

from hopstar_server.ws.connection import TICK_SECONDS, Connection

_CHECKS_A_TURN = 32


class Heartbeats:
    def __init__(self) -> None:
        self._due: dict[int, list[Connection]] = {}

    def add(self, connection: Connection) -> None:
        """Check it now, and then whenever it says, until it has closed."""
        self._check([connection], asyncio.get_running_loop())

    def _check(self, connections: list[Connection], loop: asyncio.AbstractEventLoop) -> None:
        """A few at a time, as all the spectators of a game fall due at once."""
        now = loop.time()
        for connection in connections[-_CHECKS_A_TURN:]:
            if (at := connection.check_heartbeat(now)) is not None:
                tick = int(at / TICK_SECONDS) + 1
                if tick not in self._due:
                    self._due[tick] = []
                    loop.call_at(tick * TICK_SECONDS, self._fire, tick, loop)
                self._due[tick].append(connection)
        del connections[-_CHECKS_A_TURN:]
        if connections:
            loop.call_soon(self._check, connections, loop)

    def _fire(self, tick: int, loop: asyncio.AbstractEventLoop) -> None:
        self._check(self._due.pop(tick), loop)
